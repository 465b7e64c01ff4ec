// Conditions and repeats.
import { useState } from "react";
import type { Argument, Condition, TagKind, Test } from "../host/bindings";
import { t } from "../i18n";
import { Checkbox, Labelled, Select, Suggest, TextInput } from "../kit/inputs";
import { blockOf, replaceTag, wrapSelection } from "./edits";
import { testWords } from "./labels";
import { newArgument } from "./scope";
import { isName, isNew, isUsable, NameField, TagForm, type TagFormProps } from "./TagForm";

function testsFor(argument?: Argument): Test[] {
  if (argument?.type === "yesNo") return ["set", "notSet"];
  if (argument?.type === "list") return ["set", "notSet", "contains"];
  if (argument?.type === "number") return ["is", "isNot", "above", "below", "set", "notSet"];
  if (argument?.type === "choice") return ["is", "isNot", "set", "notSet"];
  return ["set", "notSet", "is", "isNot", "contains"];
}

function conditionOn(name: string, argument?: Argument): Condition {
  return {
    argument: name,
    test: testsFor(argument)[0] ?? "set",
    value: argument?.choices[0] ?? "",
    numeric: argument?.type === "number",
  };
}

export function ConditionForm(props: TagFormProps) {
  const { view, scope, tag } = props;
  const find = (name: string) => scope.variables.find((variable) => variable.name === name);
  // An argument that is required or has a default is always set.
  const likely = scope.variables.find(
    (known) =>
      known.type === "choice" || known.type === "yesNo" || (!known.required && !known.default),
  );
  const [condition, setCondition] = useState(
    tag && "condition" in tag.kind ? tag.kind.condition : conditionOn(likely?.name ?? "", likely),
  );
  const [otherwise, setOtherwise] = useState(
    !!tag && blockOf(view, tag).some(({ kind }) => kind.type === "else"),
  );
  const argument = find(condition.argument);
  const takesValue = condition.test !== "set" && condition.test !== "notSet";
  const adds = isNew(scope, condition.argument);
  const words = {
    ...testWords(),
    ...((adds || argument?.type === "yesNo") && { set: t("is yes"), notSet: t("is no") }),
  };

  const run = async () => {
    const kind: TagKind = { type: tag?.kind.type === "elseIf" ? "elseIf" : "if", condition };
    if (tag) await replaceTag(view, tag, kind, otherwise);
    else
      await wrapSelection(
        view,
        kind,
        otherwise ? [{ type: "else" }, { type: "endIf" }] : [{ type: "endIf" }],
      );
    // As text, the word "no" would count as set.
    if (adds)
      scope.declare?.(newArgument(condition.argument, { type: takesValue ? "text" : "yesNo" }));
  };
  const badNumber =
    takesValue && condition.numeric && !Number.isFinite(Number.parseFloat(condition.value));
  return (
    <TagForm {...props} run={run} disabled={!isUsable(scope, condition.argument) || badNumber}>
      <NameField
        text={t("If")}
        hint={scope.declare && t("Pick an argument, or type a new name for a yes or no switch.")}
        scope={scope}
        value={condition.argument}
        onChange={(name) =>
          name !== condition.argument && setCondition(conditionOn(name, find(name)))
        }
      />
      <Labelled text={t("Test")}>
        <Select
          label={t("Test")}
          value={condition.test}
          options={[...new Set([...testsFor(argument), condition.test])].map((test) => [
            test,
            words[test],
          ])}
          onChange={(test) => setCondition({ ...condition, test })}
        />
      </Labelled>
      {takesValue && (
        <Labelled text={t("Value")}>
          <Suggest
            label={t("Value")}
            value={condition.value}
            suggestions={argument?.choices ?? []}
            onChange={(value) => setCondition({ ...condition, value })}
          />
        </Labelled>
      )}
      <Labelled text="">
        <Checkbox checked={otherwise} onChange={setOtherwise}>
          {t("With an “else” part")}
        </Checkbox>
      </Labelled>
    </TagForm>
  );
}

export function RepeatForm(props: TagFormProps) {
  const { view, scope, tag } = props;
  const lists = scope.variables.filter(({ type }) => type === "list" || !scope.declare);
  const [{ item, list }, setRepeat] = useState(
    tag?.kind.type === "repeat" ? tag.kind : { item: "entry", list: lists[0]?.name ?? "" },
  );
  const run = async () => {
    const kind: TagKind = { type: "repeat", item, list };
    if (tag) await replaceTag(view, tag, kind);
    else
      await wrapSelection(
        view,
        kind,
        view.state.selection.main.empty
          ? [{ type: "value", name: item }, { type: "endRepeat" }]
          : [{ type: "endRepeat" }],
      );
    if (isNew(scope, list)) scope.declare?.(newArgument(list, { type: "list" }));
  };
  return (
    <TagForm {...props} run={run} disabled={!isName(item) || !isUsable(scope, list)}>
      <NameField
        text={t("List")}
        scope={scope}
        offered={lists}
        value={list}
        onChange={(list) => setRepeat({ item, list })}
      />
      <Labelled text={t("Call each")}>
        <TextInput
          label={t("Call each")}
          className="mono"
          value={item}
          onChange={(item) => setRepeat({ item, list })}
        />
      </Labelled>
    </TagForm>
  );
}
