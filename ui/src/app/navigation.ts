import { create } from "zustand";
import type { Field } from "../host/bindings";

export type View = "library" | "model" | "clients" | "problems" | "agents" | "trash";
export type EditorTab = "edit" | "checks" | "history" | "details";

type Navigation = {
  view: View;
  item: string | null;
  tab: EditorTab;
  /** What the model's view is asked. */
  question: string;
  /** A place in the open item that is to get the caret. Whoever shows it clears this. */
  target: { field: Field; offset?: number } | null;
};

export const useNavigation = create<Navigation>(() => ({
  view: "library",
  item: null,
  tab: "edit",
  question: "",
  target: null,
}));

/** The item that is on show, which the open one is not while another view is. */
export function shownItem({ view, item }: Navigation): string | null {
  return view === "library" ? item : null;
}

export function showView(view: View) {
  useNavigation.setState({ view });
}

export function showItem(item: string | null, tab: EditorTab = "edit") {
  useNavigation.setState({ view: "library", item, tab, target: null });
}

export function showQuestion(question: string) {
  useNavigation.setState({ view: "model", question });
}

const TABS: Partial<Record<Field["name"], EditorTab>> = {
  details: "details",
  also: "details",
  checks: "checks",
};

export function jumpTo(field: Field, offset?: number) {
  useNavigation.setState({ tab: TABS[field.name] ?? "edit", target: { field, offset } });
}

export function sameField(a: Field, b: Field): boolean {
  return a.name === b.name && ("index" in a && a.index) === ("index" in b && b.index);
}
