// What every part of an item's editor shares.
import { createContext, use, useEffect, useEffectEvent } from "react";
import { useStore } from "zustand";
import { sameField, useNavigation } from "../app/navigation";
import type { Body, Field, Finding, Item, ItemDetail, Preview } from "../host/bindings";
import { afterOverlays } from "../kit/focus";
import type { Draft, DraftState } from "./Draft";

export type Editing = {
  draft: Draft;
  item: Item;
  detail: ItemDetail;
  preview?: Preview;
  /** The preview was made from `item` itself, so its positions fit the text on screen. */
  current: boolean;
};

export const EditingContext = createContext<Editing | null>(null);

export function useEditing(): Editing {
  return use(EditingContext) as Editing;
}

export function useDraftState<T>(select: (state: DraftState) => T): T {
  return useStore(useEditing().draft.store, select);
}

type BodyOf<K extends Body["kind"]> = Extract<Body, { kind: K }>;
type Change<T> = (change: Partial<T> | ((body: T) => Partial<T>), group?: string) => void;

/** The body of the open item, which the caller knows to be of this kind, and a way to change it. */
export function useBody<K extends Body["kind"]>(_kind: K): [BodyOf<K>, Change<BodyOf<K>>] {
  const { draft, item } = useEditing();
  const change: Change<BodyOf<K>> = (changes, group) =>
    draft.update((item) => {
      const body = item.body as BodyOf<K>;
      return {
        ...item,
        body: { ...body, ...(typeof changes === "function" ? changes(body) : changes) },
      };
    }, group);
  return [item.body as BodyOf<K>, change];
}

export function useFindings(field: Field): Finding[] {
  return useEditing().preview?.findings.filter((finding) => sameField(finding.field, field)) ?? [];
}

export function useIsInvalid(field: Field): boolean {
  return useFindings(field).some((finding) => finding.severity === "error");
}

/** Calls `focus` when the user is sent to this field. */
export function useJumpTarget(field: Field, focus: (offset?: number) => void) {
  const { id } = useEditing().draft;
  // The last item stays on show until the next has loaded, and must not answer for it.
  const target = useNavigation(({ item, target }) =>
    item === id && target && sameField(target.field, field) ? target : null,
  );
  const arrive = useEffectEvent(focus);
  useEffect(() => {
    if (!target) return;
    return afterOverlays(() => {
      useNavigation.setState({ target: null });
      arrive(target.offset);
    });
  }, [target]);
}
