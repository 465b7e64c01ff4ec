// The open workspace, and switching to another.
import { getCurrentWindow } from "@tauri-apps/api/window";
import { create } from "zustand";
import { showItem, useNavigation } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { flushDrafts, forgetDrafts, openDraft, reloadDrafts } from "../draft/drafts";
import type { CurrentWorkspace, Failure } from "../host/bindings";
import { asFailure, call, listening, onHostEvent } from "../host/call";
import { prefetch, queries, useFeedVersion } from "../host/queries";
import { reportFailure } from "../kit/Toasts";
import { loadItems, useItems } from "./items";

export const useWorkspace = create<{ current?: CurrentWorkspace; failure?: Failure }>(() => ({}));

export function workspaceTitle({ info }: CurrentWorkspace): string {
  return info.title || info.name;
}

async function refresh() {
  const current = await call("current_workspace", {});
  if (JSON.stringify(current) === JSON.stringify(useWorkspace.getState().current)) return;
  useWorkspace.setState({ current }, true);
  getCurrentWindow().setTitle(`${workspaceTitle(current)} – Cuebook`);
}

/** Asks which workspace is open, or why none is. */
export async function findWorkspace() {
  await listening;
  await refresh().catch((thrown) => useWorkspace.setState({ failure: asFailure(thrown) }, true));
}

/** Resolves once the editor can be drawn. It need not wait for the tree, which may be long. */
export async function showLastItem() {
  const path = useWorkspace.getState().current?.path;
  if (!path) return;
  const last = usePreferences.getState().lastItem[path] ?? null;
  showItem(last);
  if (last) await prefetch("open_item", { id: last });
  loadItems().then(() => {
    const { present, byId } = useItems.getState();
    const hasMovedOn = useNavigation.getState().item !== last;
    if (hasMovedOn || (last && byId.get(last)?.trashedAt === null)) return;
    const first = present.find((item) => item.name === "code-review") ?? present[0];
    useNavigation.setState({ item: first?.id ?? null });
  });
}

export function loadWorkspace() {
  return findWorkspace().then(showLastItem);
}

/** Saves what is typed, runs a command that opens another workspace, and shows that one. */
export async function switchWorkspace(open: () => Promise<unknown>) {
  await flushDrafts();
  await open();
  showItem(null);
  forgetDrafts();
  queries.removeQueries({ type: "inactive" });
  queries.resetQueries();
  await loadWorkspace();
}

/** Shows the file that has taken the open workspace's place. */
export async function reloadWorkspace() {
  // An answer from the old file could pass for a newer revision.
  await queries.cancelQueries();
  queries.removeQueries({ type: "inactive" });
  await Promise.all([queries.invalidateQueries(), refresh(), loadItems()]);
  await reloadDrafts();
  useFeedVersion.setState((version) => version + 1, true);
  const { item } = useNavigation.getState();
  if (item && !useItems.getState().byId.has(item) && !openDraft(item)) showItem(null);
}

onHostEvent((event) => {
  if (event.type === "changed") refresh();
  if (event.type === "replaced") reloadWorkspace();
  if (event.type === "warning") reportFailure(event.failure);
});

useNavigation.subscribe(({ item }) => {
  const path = useWorkspace.getState().current?.path;
  const { lastItem } = usePreferences.getState();
  if (item && path && lastItem[path] !== item) prefer({ lastItem: { ...lastItem, [path]: item } });
});
