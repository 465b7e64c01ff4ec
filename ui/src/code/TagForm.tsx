// What all the tag forms share.
import type { EditorView } from "@codemirror/view";
import type { ReactNode } from "react";
import type { Argument, Tag } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Form } from "../kit/dialogs";
import { Labelled, Suggest } from "../kit/inputs";
import { removeTag } from "./edits";
import type { Scope } from "./scope";

/** Without a `tag`, the form inserts one at the selection. */
export type TagFormProps = { view: EditorView; scope: Scope; tag?: Tag; onClose: () => void };

type Props = TagFormProps & { run?: () => unknown; disabled?: boolean; children: ReactNode };

export function TagForm({ view, tag, onClose, run, disabled, children }: Props) {
  const remove = () => {
    if (tag) removeTag(view, tag);
    onClose();
  };
  return (
    <Form
      confirm={run && { text: tag ? t("Apply") : t("Insert"), run, disabled }}
      extra={
        tag && (
          <Button look="quiet" onPress={remove}>
            {t("Remove")}
          </Button>
        )
      }
      onClose={onClose}
    >
      {children}
    </Form>
  );
}

export function isName(text: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(text);
}

/** A dotted name has to start with a variable that exists: it cannot become an argument. */
export function isUsable(scope: Scope, name: string): boolean {
  return isName(name) && !(name.includes(".") && isNew(scope, name));
}

/** Whether `name` would have to become an argument. */
export function isNew(scope: Scope, name: string): boolean {
  return (
    !!scope.declare &&
    isName(name) &&
    !scope.variables.some((known) => known.name === name.split(".")[0])
  );
}

type NameProps = {
  text: string;
  hint?: string;
  scope: Scope;
  offered?: Argument[];
  value: string;
  onChange: (name: string) => void;
};

export function NameField({
  text,
  hint,
  scope,
  offered = scope.variables,
  value,
  onChange,
}: NameProps) {
  const names = offered.map(({ name }) => name);
  return (
    <Labelled text={text}>
      <Suggest
        label={text}
        className="mono"
        value={value}
        suggestions={names.includes(value) ? names : names.filter((name) => name.includes(value))}
        onChange={(typed) => onChange(typed.replace(/[ -]/g, "_"))}
        autoFocus
      />
      {hint && !isNew(scope, value) && <p className="muted small">{hint}</p>}
      {isUsable(scope, value) && isNew(scope, value) && (
        <p className="muted small">{t("This adds the argument “{name}”.", { name: value })}</p>
      )}
      {value && !isUsable(scope, value) && (
        <p className="tone-error toned small">
          {t("Use letters, digits and _, with a letter first.")}
        </p>
      )}
    </Labelled>
  );
}
