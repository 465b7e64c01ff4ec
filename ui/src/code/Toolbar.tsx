import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { GitBranch, type LucideIcon, Puzzle, Quote, Repeat, Variable } from "lucide-react";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { keepAsText, trimSelection } from "./edits";
import type { Scope } from "./scope";
import type { FormKind, FormRequest } from "./TagPopover";

export type Braces = { from: number; to: number; pasted: boolean };

type Props = {
  view: EditorView;
  scope: Scope;
  braces: Braces | null;
  openForm: (request: FormRequest) => void;
};

export function Toolbar({ view, scope, braces, openForm }: Props) {
  const opener = (kind: FormKind, icon: LucideIcon, text: string) => (
    <Button
      look="link"
      icon={icon}
      onPress={({ target }) => {
        if (kind === "value") trimSelection(view);
        openForm({ anchor: target, kind });
      }}
    >
      {text}
    </Button>
  );
  const keep = () => {
    if (braces) keepAsText(view, [braces]).then(() => view.focus());
  };
  return (
    <>
      {opener("value", Variable, scope.declare ? t("Argument") : t("Value"))}
      {opener("condition", GitBranch, t("Condition"))}
      {opener("repeat", Repeat, t("Repeat"))}
      {opener("snippet", Puzzle, t("Snippet"))}
      {braces && (
        <Button look="tinted" className="tone-accent link" icon={Quote} onPress={keep}>
          {braces.pasted ? t("Keep all pasted braces as text") : t("Keep as text")}
        </Button>
      )}
    </>
  );
}

/** Reports what was just pasted, or else what is selected, if it has anything that opens a tag. */
export function watchBraces(report: (braces: Braces | null) => void): Extension {
  return EditorView.updateListener.of(
    ({ state, changes, transactions, docChanged, selectionSet }) => {
      if (!docChanged && !selectionSet) return;
      let { from, to } = state.selection.main;
      const pasted = transactions.some((tr) => tr.isUserEvent("input.paste"));
      if (pasted) {
        changes.iterChangedRanges((_fromA, _toA, fromB, toB) => {
          [from, to] = [fromB, toB];
        });
      }
      report(/\{[{%#]/.test(state.sliceDoc(from, to)) ? { from, to, pasted } : null);
    },
  );
}
