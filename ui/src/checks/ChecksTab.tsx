import { Plus, Trash2, X } from "lucide-react";
import { useEditing } from "../draft/context";
import type { Example } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { askForText } from "../kit/dialogs";
import { FailureNotice, Loading, Section } from "../kit/display";
import { numbered } from "../kit/lists";
import { toast } from "../kit/Toasts";
import { useExampleDialog } from "./ExampleDialog";
import { Questions, saveQuestion } from "./Questions";
import { exampleLabel, Failures, Verdict } from "./results";

export function ChecksTab() {
  const {
    draft: { id },
    item,
  } = useEditing();
  const { data, error } = useCall("run_checks", { id });
  const open = useExampleDialog();
  if (!data) return error ? <FailureNotice failure={error} /> : <Loading />;

  const remove = async (example: Example) => {
    await call("replace_example", { id, old: example, new: null });
    const run = () => call("replace_example", { id, old: null, new: example });
    toast({ text: t("Deleted the check"), action: { text: t("Undo"), run } });
  };
  const addQuestion = () =>
    askForText({
      title: t("A question that should lead here"),
      confirm: t("Save"),
      run: (ask) => ask && saveQuestion(id, { ask, picks: "" }),
    });
  return (
    <>
      <Section
        title={t("Examples")}
        actions={
          <Button look="link" icon={Plus} onPress={() => open()}>
            {t("Add a check")}
          </Button>
        }
      >
        {data.examples.length === 0 ? (
          <p className="muted">
            {t(
              "Save some values with what the result must contain. The check then runs after every edit.",
            )}
          </p>
        ) : (
          <ul className="framed divided">
            {numbered(data.examples).map(({ entry: { example, failures }, index }) => (
              <li key={index} className="stack padded">
                <div className="row">
                  <button type="button" className="grow check" onClick={() => open(example)}>
                    <div className="opens strong">{exampleLabel(example.name)}</div>
                    <div className="clip muted small">{expectations(example)}</div>
                  </button>
                  <Verdict passed={failures.length === 0} />
                  <Button
                    look="link"
                    icon={Trash2}
                    label={t("Delete the check")}
                    onPress={() => remove(example)}
                  />
                </div>
                <Failures failures={failures} />
              </li>
            ))}
          </ul>
        )}
      </Section>
      {item.body.kind === "resource" && (
        <Section
          title={t("Saved questions")}
          actions={
            <Button look="link" icon={Plus} onPress={addQuestion}>
              {t("Add a question")}
            </Button>
          }
        >
          <Questions results={data.questions} />
        </Section>
      )}
      {data.allow.length > 0 && (
        <Section title={t("Silenced rules")}>
          {data.allow.map((rule) => (
            <div key={rule} className="row">
              <code>{rule}</code>
              <Button
                look="link"
                icon={X}
                label={t("Stop silencing")}
                onPress={() => call("allow_rule", { id, rule, allowed: false })}
              />
            </div>
          ))}
        </Section>
      )}
    </>
  );
}

function expectations({ contains, omits, equals, maxTokens }: Example): string {
  const parts = [
    ...contains.map((text) => t("Contains “{text}”", { text })),
    ...omits.map((text) => t("Omits “{text}”", { text })),
    equals !== null && t("Stays exactly the same"),
    maxTokens !== null && plural(maxTokens, "At most {count} token", "At most {count} tokens"),
  ];
  return parts.filter(Boolean).join(" · ") || t("Renders without an error");
}
