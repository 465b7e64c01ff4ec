// The open item as each agent gets it.
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { create } from "zustand";
import { useDraftState, useEditing } from "../draft/context";
import type { ClientView, Failure, Grade, Phrase, TypedLine } from "../host/bindings";
import { useFeedVersion, useLatest } from "../host/queries";
import { say, t } from "../i18n";

export const GRAVEST_FIRST: Grade[] = ["error", "warn", "logic", "plain", "live"];

export function sentence(phrase: Phrase): string {
  return t("{sentence}.", { sentence: say(phrase) });
}

/** The id of the agent that the Client tab shows. */
export const useChosenClient = create(() => "claude-code");

/** Whether the preview is still to turn to its Client tab. */
const useTabWanted = create(() => false);

export function chooseClient(agent: string) {
  useChosenClient.setState(agent, true);
}

export function showClient(agent: string) {
  chooseClient(agent);
  useTabWanted.setState(true, true);
}

/** Calls `turn` after `showClient`, even if that came before the preview was on screen. */
export function useTurnToClient(turn: () => void) {
  const wanted = useTabWanted();
  const arrive = useEffectEvent(turn);
  useEffect(() => {
    if (!wanted) return;
    useTabWanted.setState(false, true);
    arrive();
  }, [wanted]);
}

export type ClientViews = {
  /** While the draft is broken, the last that there were. */
  views: ClientView[];
  failure?: Failure;
  typed: TypedLine | null;
  onType: (line: TypedLine | null) => void;
};

export function useClientViews(enabled: boolean): ClientViews {
  const { draft, item } = useEditing();
  const values = useDraftState((state) => state.values);
  const uri = useDraftState((state) => state.uri);
  // A line that the user typed gives way when a try-it value changes.
  const [own, setOwn] = useState({ values, line: null as TypedLine | null });
  const typed = own.values === values ? own.line : null;
  const version = useFeedVersion();
  const request = useMemo(
    () => (enabled ? { id: draft.id, item, values, uri, typed, version } : null),
    [enabled, draft, item, values, uri, typed, version],
  );
  const answer = useLatest("client_views", request);
  const [views, setViews] = useState<ClientView[]>([]);
  if (answer?.result && answer.result !== views) setViews(answer.result);
  return { views, failure: answer?.failure, typed, onType: (line) => setOwn({ values, line }) };
}
