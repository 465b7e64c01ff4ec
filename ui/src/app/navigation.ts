import { create } from "zustand";
import type { Field } from "../host/bindings";

export type View = "library" | "agents" | "trash";
export type EditorTab = "edit" | "history" | "details";

type Navigation = {
  view: View;
  item: string | null;
  tab: EditorTab;
  /** A place in the open item that is to get the caret. Whoever shows it clears this. */
  target: { field: Field; offset?: number } | null;
};

export const useNavigation = create<Navigation>(() => ({
  view: "library",
  item: null,
  tab: "edit",
  target: null,
}));

export function showView(view: View) {
  useNavigation.setState({ view });
}

export function showItem(item: string | null, tab: EditorTab = "edit") {
  useNavigation.setState({ view: "library", item, tab, target: null });
}

export function jumpTo(field: Field, offset?: number) {
  const tab = field.name === "details" ? "details" : "edit";
  useNavigation.setState({ tab, target: { field, offset } });
}

export function sameField(a: Field, b: Field): boolean {
  return a.name === b.name && ("index" in a && a.index) === ("index" in b && b.index);
}
