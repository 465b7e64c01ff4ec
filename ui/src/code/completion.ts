// Typing `{{` offers what the toolbar does.
import { autocompletion, type Completion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import type { TagKind } from "../host/bindings";
import { t } from "../i18n";
import { insertTag } from "./edits";
import { tagsField } from "./pills";
import { newArgument, type Scope, scopeAt } from "./scope";
import type { FormKind } from "./TagPopover";

export function tagCompletion(scope: Scope, openForm?: (kind: FormKind) => void): Extension {
  const source = (context: CompletionContext) => {
    const typed = context.matchBefore(/\{\{ ?[\p{L}\p{N}_.]*/u);
    const tags = context.state.field(tagsField);
    if (!typed || tags.some(({ from }) => from === typed.from)) return null;
    const name = typed.text.replace(/^\{\{ ?/, "");
    const inserting =
      (kind: TagKind, then?: () => void): Completion["apply"] =>
      (view, _completion, _from, to) => {
        view.dispatch({ selection: { anchor: typed.from, head: to } });
        insertTag(view, kind).then(then);
      };
    const form = (label: string, kind: FormKind): Completion => ({
      label,
      boost: -10,
      apply: (view, _completion, _from, to) => {
        view.dispatch({ changes: { from: typed.from, to } });
        openForm?.(kind);
      },
    });
    const { variables, declare } = scopeAt(scope, tags, context.pos);
    const options: Completion[] = variables.map(({ name, description }) => ({
      label: name,
      detail: description,
      apply: inserting({ type: "value", name }),
    }));
    if (
      declare &&
      /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) &&
      !variables.some((known) => known.name.startsWith(name))
    ) {
      options.push({
        label: name,
        detail: t("new argument"),
        apply: inserting({ type: "value", name }, () =>
          declare(newArgument(name, { required: true })),
        ),
      });
    }
    if (openForm)
      options.push(
        form(t("Condition…"), "condition"),
        form(t("Repeat…"), "repeat"),
        form(t("Snippet…"), "snippet"),
      );
    return { from: context.pos - name.length, options };
  };
  return autocompletion({
    override: [source],
    icons: false,
    activateOnTypingDelay: 0,
    interactionDelay: 0,
  });
}
