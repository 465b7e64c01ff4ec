// Writing a check, with its verdict on show.

import { useMemo, useState } from "react";
import { newArgument, useScope } from "../code/scope";
import { useEditing } from "../draft/context";
import { flushDrafts } from "../draft/drafts";
import { ValueFields } from "../fields/ValueInput";
import type { Argument, Example } from "../host/bindings";
import { call } from "../host/call";
import { useLatest } from "../host/queries";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { FailureNotice, Section } from "../kit/display";
import { Checkbox, Labelled, TextArea, TextInput } from "../kit/inputs";
import { hasVariables } from "../library/shapes";
import { Failures, Verdict } from "./results";
import "./checks.css";

/** Opens a saved example, or else a new one with the values that the preview is trying. */
export function useExampleDialog(): (saved?: Example) => Promise<void> {
  const {
    draft,
    item: { body },
    preview,
  } = useEditing();
  const { variables } = useScope();
  return async (saved) => {
    await flushDrafts();
    const inputs = body.kind === "resource" ? [] : variables;
    const tried = Object.entries(draft.store.getState().values);
    const hasAddress = body.kind === "resource" && hasVariables(body.uri);
    const start = saved ?? {
      name: "",
      values: Object.fromEntries(
        tried.filter(([key, value]) => value && inputs.some(({ name }) => name === key)),
      ),
      uri: hasAddress ? (preview?.address?.uri ?? "") : "",
      contains: [],
      omits: [],
      equals: null,
      maxTokens: null,
    };
    // A value whose argument has gone needs a field too, to be cleared in.
    const gone = Object.keys(start.values).filter(
      (key) => !inputs.some(({ name }) => name === key),
    );
    openDialog(
      <ExampleDialog
        id={draft.id}
        saved={saved}
        start={start}
        inputs={[...inputs, ...gone.map((name) => newArgument(name))]}
        hasAddress={hasAddress || !!start.uri}
      />,
    );
  };
}

export function SaveAsCheck() {
  const open = useExampleDialog();
  return (
    <Button look="link" onPress={() => open()}>
      {t("Save as check")}
    </Button>
  );
}

type Props = {
  id: string;
  saved?: Example;
  start: Example;
  inputs: Argument[];
  hasAddress: boolean;
};

function ExampleDialog({ id, saved, start, inputs, hasAddress }: Props) {
  const [typed, setTyped] = useState(start);
  const change = (part: Partial<Example>) => setTyped((typed) => ({ ...typed, ...part }));
  const request = useMemo(() => ({ id, example: withoutBlanks(typed) }), [id, typed]);
  const { result: trial, failure } = useLatest("try_example", request) ?? {};
  const field = (label: string, key: "contains" | "omits") => (
    <Labelled text={label}>
      <TextArea
        label={label}
        placeholder={t("One phrase to a line")}
        value={typed[key].join("\n")}
        onChange={(text) => change({ [key]: text.split("\n") })}
      />
    </Labelled>
  );
  const save = () => call("replace_example", { id, old: saved ?? null, new: request.example });
  return (
    <Dialog
      wide
      title={saved ? t("Edit the check") : t("Save as check")}
      confirm={{ text: t("Save"), run: save }}
    >
      <div className="check-form">
        <div className="stack">
          <TextInput
            label={t("Name of the check")}
            placeholder={t("What it makes sure of")}
            value={typed.name}
            onChange={(name) => change({ name })}
            autoFocus
          />
          {(hasAddress || inputs.length > 0) && (
            <Section title={t("Given")}>
              {hasAddress && (
                <Labelled text={t("Address")}>
                  <TextInput
                    label={t("Address")}
                    className="mono"
                    value={typed.uri}
                    onChange={(uri) => change({ uri })}
                  />
                </Labelled>
              )}
              <ValueFields
                inputs={inputs}
                values={typed.values}
                onChange={(values) => change({ values })}
              />
            </Section>
          )}
          <Section title={t("The result must")}>
            {field(t("Contain"), "contains")}
            {field(t("Omit"), "omits")}
            <Labelled text={t("Cost at most")}>
              <TextInput
                label={t("Cost at most")}
                placeholder={t("Any number of tokens")}
                inputMode="numeric"
                maxLength={9}
                value={String(typed.maxTokens ?? "")}
                onChange={(text) =>
                  /^\d*$/.test(text) && change({ maxTokens: text ? Number(text) : null })
                }
              />
            </Labelled>
            <Checkbox
              checked={typed.equals !== null}
              onChange={async (exact) =>
                change({ equals: exact ? await call("example_output", request) : null })
              }
            >
              {t("Stay exactly the same")}
            </Checkbox>
            {typed.equals !== null && (
              <TextArea
                label={t("The expected text")}
                value={typed.equals}
                onChange={(equals) => change({ equals })}
              />
            )}
          </Section>
        </div>
        <Section
          title={t("The result now")}
          hint={trial && plural(trial.tokens, "{count} token", "{count} tokens")}
          actions={trial && <Verdict passed={trial.failures.length === 0} />}
        >
          <FailureNotice failure={failure} />
          {trial && <Failures failures={trial.failures} />}
          {trial?.output && <pre className="framed padded">{trial.output}</pre>}
        </Section>
      </div>
    </Dialog>
  );
}

function withoutBlanks(example: Example): Example {
  return {
    ...example,
    name: example.name.trim(),
    values: Object.fromEntries(Object.entries(example.values).filter(([, value]) => value)),
    contains: example.contains.filter(Boolean),
    omits: example.omits.filter(Boolean),
  };
}
