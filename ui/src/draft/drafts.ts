// The drafts that are open or were recently, so that undo survives a look at another item.
import { create } from "zustand";
import type { Failure, ItemDetail } from "../host/bindings";
import { asFailure, call } from "../host/call";
import { Draft } from "./Draft";

const KEPT = 20;
const drafts = new Map<string, Draft>();

export const useSaveState = create<{ dirty: boolean; failure: Failure | null }>(() => ({
  dirty: false,
  failure: null,
}));

function publishSaveState() {
  const all = [...drafts.values()];
  const failure = all.map((draft) => draft.store.getState().failure).find(Boolean);
  useSaveState.setState({
    dirty: all.some((draft) => draft.dirty),
    failure: failure ? asFailure(failure) : null,
  });
}

export function draftFor(detail: ItemDetail): Draft {
  const { id } = detail.summary;
  let draft = drafts.get(id);
  if (!draft) {
    draft = new Draft(id, detail, (base, item) => call("save_item", { id, base, item }));
    draft.store.subscribe(publishSaveState);
  }
  drafts.delete(id);
  drafts.set(id, draft);
  for (const old of [...drafts.values()].slice(0, -KEPT)) if (!old.dirty) drafts.delete(old.id);
  return draft;
}

export function openDraft(id: string | null): Draft | undefined {
  return drafts.get(id ?? "");
}

/** Call before anything that reads or leaves what is stored. */
export async function flushDrafts() {
  if (document.activeElement?.closest("[data-uncommitted]"))
    (document.activeElement as HTMLElement).blur();
  await Promise.all([...drafts.values()].map((draft) => draft.flush()));
}

export function forgetDrafts() {
  drafts.clear();
}

addEventListener(
  "compositionstart",
  () => {
    Draft.composing = true;
  },
  true,
);
for (const ending of ["compositionend", "focusout"])
  addEventListener(
    ending,
    () => {
      Draft.composing = false;
    },
    true,
  );
