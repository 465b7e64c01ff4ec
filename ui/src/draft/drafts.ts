// The drafts that are open or were recently, so that undo survives a look at another item.
import { create } from "zustand";
import { useNavigation } from "../app/navigation";
import type { Failure, Item, ItemDetail } from "../host/bindings";
import { asFailure, call } from "../host/call";
import { t } from "../i18n";
import { commitField } from "../kit/inputs";
import { toast } from "../kit/Toasts";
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

async function save(id: string, base: number, item: Item): Promise<number> {
  try {
    return await call("save_item", { id, base, item });
  } catch (thrown) {
    if (asFailure(thrown).kind !== "notFound") throw thrown;
    const revision = await call("rescue_item", { id, item });
    toast({ text: t("This item was no longer in the workspace. It is back, as a hidden item.") });
    return revision;
  }
}

export function draftFor(detail: ItemDetail): Draft {
  const { id } = detail.summary;
  let draft = drafts.get(id);
  if (!draft) {
    draft = new Draft(id, detail, (base, item) => save(id, base, item));
    draft.store.subscribe(publishSaveState);
  }
  drafts.delete(id);
  drafts.set(id, draft);
  for (const old of [...drafts.values()].slice(0, -KEPT)) if (!old.dirty) drafts.delete(old.id);
  return draft;
}

export function openDraft(id: string): Draft | undefined {
  return drafts.get(id);
}

// A field that a shortcut takes off the screen is never told that it was left.
useNavigation.subscribe((now, before) => {
  if (now.item !== before.item || now.view !== before.view) commitField();
});

/** Call before anything that reads or leaves what is stored. */
export async function flushDrafts() {
  await commitField();
  await Promise.all([...drafts.values()].map((draft) => draft.flush()));
}

/** After another file has taken the workspace's place. What is unsaved stays. */
export async function reloadDrafts() {
  for (const draft of [...drafts.values()]) {
    const detail = await call("open_item", { id: draft.id }).catch(() => null);
    if (detail) draft.receiveReplacement(detail);
    else if (!draft.dirty) drafts.delete(draft.id);
  }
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
