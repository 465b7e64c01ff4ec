// The small form that inserts a tag, or changes the one that was clicked.
import type { EditorView } from "@codemirror/view";
import { useMemo } from "react";
import { Dialog, Popover } from "react-aria-components";
import type { Tag } from "../host/bindings";
import { t } from "../i18n";
import { afterOverlays } from "../kit/focus";
import { ConditionForm, RepeatForm } from "./BlockForms";
import { tagsField } from "./pills";
import { type Scope, scopeAt } from "./scope";
import { CommentForm, SnippetForm, SourceForm, ValueForm } from "./ValueForms";

export type FormKind = "value" | "condition" | "repeat" | "snippet";
export type FormRequest = { anchor: Element } & (
  | { kind: FormKind; tag?: never }
  | { tag: Tag; kind?: never }
);

type Props = { view: EditorView; scope: Scope; request: FormRequest; onClose: () => void };

const FORMS = {
  value: ValueForm,
  condition: ConditionForm,
  if: ConditionForm,
  elseIf: ConditionForm,
  repeat: RepeatForm,
  snippet: SnippetForm,
  comment: CommentForm,
};

export function TagPopover({ view, scope, request: { anchor, tag, kind }, onClose }: Props) {
  const Form = FORMS[(kind ?? tag.kind.type) as keyof typeof FORMS] ?? SourceForm;
  const position = tag?.from ?? view.state.selection.main.from;
  const close = () => {
    onClose();
    afterOverlays(() => view.focus());
  };
  return (
    <Popover
      isOpen
      className="popover"
      triggerRef={useMemo(() => ({ current: anchor }), [anchor])}
      placement="bottom start"
      offset={6}
      onOpenChange={close}
    >
      <Dialog className="popover-form" aria-label={t("Tag")}>
        <Form
          view={view}
          tag={tag}
          scope={scopeAt(scope, view.state.field(tagsField), position)}
          onClose={close}
        />
      </Dialog>
    </Popover>
  );
}
