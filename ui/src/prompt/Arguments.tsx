import { Copy, ListChecks, Plus, Trash2 } from "lucide-react";
import { useRef } from "react";
import { jumpTo } from "../app/navigation";
import { newArgument } from "../code/scope";
import { useBody, useEditing, useIsInvalid, useJumpTarget } from "../draft/context";
import { FieldFindings } from "../fields/FieldFindings";
import { ValueInput } from "../fields/ValueInput";
import type { Argument, ValueType } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Notice, Section } from "../kit/display";
import { CommitInput, Select, TextInput } from "../kit/inputs";
import { moved, numbered, patched } from "../kit/lists";
import { MoreMenu } from "../kit/Menu";
import { type Order, Sortable, useSortableEntry } from "../kit/Sortable";
import { askForChoices, Choices } from "./Choices";

function typeNames(): [ValueType, string][] {
  return [
    ["text", t("Text")],
    ["longText", t("Long text")],
    ["number", t("Number")],
    ["yesNo", t("Yes or no")],
    ["choice", t("Choice")],
    ["list", t("List")],
    ["resource", t("Resource")],
  ];
}

export function Arguments() {
  const [{ arguments: all }, change] = useBody("prompt");
  const order: Order = {
    count: all.length,
    move: (from, index) => {
      change((prompt) => ({ arguments: moved(prompt.arguments, from, index) }));
      jumpTo({ name: "argument", index });
    },
  };
  const add = () => {
    change((prompt) => ({ arguments: [...prompt.arguments, newArgument("")] }));
    jumpTo({ name: "argument", index: all.length });
  };
  const putRequiredFirst = () =>
    change((prompt) => ({
      arguments: prompt.arguments.toSorted((a, b) => Number(b.required) - Number(a.required)),
    }));
  return (
    <Section
      title={t("Arguments")}
      actions={
        <Button look="link" icon={Plus} label={t("Add an argument")} onPress={add}>
          {t("Add")}
        </Button>
      }
    >
      {all.length === 0 ? (
        <p className="muted">
          {t(
            "None yet. An argument is something that the person fills in when they use the prompt.",
          )}
        </p>
      ) : (
        <Sortable order={order}>
          <div className="arguments-frame">
            <table className="table editable framed arguments">
              <thead>
                <tr>
                  <th scope="col">{t("Name")}</th>
                  <th scope="col">{t("Description")}</th>
                  <th scope="col">{t("Type")}</th>
                  <th scope="col">{t("Default")}</th>
                  <th scope="col">{t("Required")}</th>
                </tr>
              </thead>
              <tbody>
                {numbered(all).map(({ entry, index }) => (
                  <ArgumentRow key={index} argument={entry} index={index} order={order} />
                ))}
              </tbody>
            </table>
          </div>
        </Sortable>
      )}
      {all.some(({ required }, index) => required && all[index - 1]?.required === false) && (
        <Notice
          tone="plain"
          actions={<Button onPress={putRequiredFirst}>{t("Put the required first")}</Button>}
        >
          {t(
            "Several agents take arguments in this order, so people must fill the optional ones to reach a required one.",
          )}
        </Notice>
      )}
      {numbered(all).map(({ index }) => (
        <FieldFindings key={index} field={{ name: "argument", index }} />
      ))}
    </Section>
  );
}

function ArgumentRow({
  argument,
  index,
  order,
}: {
  argument: Argument;
  index: number;
  order: Order;
}) {
  const { draft } = useEditing();
  const [, change] = useBody("prompt");
  const { props, grip, moves } = useSortableEntry(index, order);
  const name = useRef<HTMLInputElement>(null);
  useJumpTarget({ name: "argument", index }, () => name.current?.focus());

  const edit = (changes: Partial<Argument>, group?: string) =>
    change(
      (prompt) => ({ arguments: patched(prompt.arguments, index, changes) }),
      group && `${group}-${index}`,
    );
  const rename = async (name: string): Promise<void> => {
    const { item } = draft;
    // It may have been moved meanwhile.
    const all = item.body.kind === "prompt" ? item.body.arguments : [];
    const at = all[index] === argument ? index : all.findIndex((a) => a.name === argument.name);
    if (at < 0) return;
    const renamed = await call("rename_argument", { item, index: at, name });
    // The host's answer would undo anything typed while it was on its way.
    if (draft.item !== item) return rename(name);
    draft.update(() => renamed);
    draft.store.setState(({ values }) => ({
      values: Object.fromEntries(
        Object.entries(values).map(([key, value]) => [key === argument.name ? name : key, value]),
      ),
    }));
  };
  const editChoices = () => askForChoices(argument, (choices) => edit({ choices }));
  const setType = (type: ValueType) => {
    if (type !== "choice" || argument.choices.length > 0) return edit({ type });
    const choices = argument.default ? [argument.default] : [];
    edit({ type, choices });
    askForChoices({ ...argument, type, choices }, (choices) => edit({ choices }));
  };
  const replace = (...entries: Argument[]) =>
    change((prompt) => ({ arguments: prompt.arguments.toSpliced(index, 1, ...entries) }));
  return (
    <tr {...props}>
      <td>
        <div className="row argument-name">
          <span className="on-hover">{grip}</span>
          <CommitInput
            ref={name}
            label={t("Argument name")}
            className="bare mono"
            placeholder={t("name")}
            aria-invalid={useIsInvalid({ name: "argument", index })}
            value={argument.name}
            onCommit={rename}
          />
        </div>
      </td>
      <td>
        <TextInput
          label={t("Argument description")}
          className="bare"
          placeholder={t("What to enter")}
          title={argument.description}
          value={argument.description}
          onChange={(description) => edit({ description }, "description")}
        />
      </td>
      <td>
        <div className="row argument-type">
          <Select
            label={t("Type")}
            className="bare"
            value={argument.type}
            options={typeNames()}
            onChange={setType}
          />
          {argument.type === "choice" && (
            <Choices choices={argument.choices} onPress={editChoices} />
          )}
        </div>
      </td>
      <td>
        {!argument.required && (
          <ValueInput
            label={t("Default")}
            bare
            argument={{ ...argument, default: "" }}
            value={argument.default}
            onChange={(value) => edit({ default: value }, "default")}
          />
        )}
      </td>
      <td>
        <div className="row argument-end">
          <input
            type="checkbox"
            aria-label={t("Required")}
            checked={argument.required}
            onChange={(event) => edit({ required: event.target.checked })}
          />
          <MoreMenu
            label={t("Argument actions")}
            className="on-hover"
            entries={[
              argument.type !== "yesNo" && {
                text: argument.type === "choice" ? t("Choices…") : t("Suggested values…"),
                icon: ListChecks,
                run: editChoices,
              },
              ...moves,
              {
                text: t("Duplicate"),
                icon: Copy,
                run: () => replace(argument, { ...argument, name: `${argument.name}_2` }),
              },
              "separator",
              { text: t("Delete"), icon: Trash2, danger: true, run: () => replace() },
            ]}
          />
        </div>
      </td>
    </tr>
  );
}
