// Two models, or the held revision and the draft, over a prompt's saved examples.
import { useState } from "react";
import { exampleLabel } from "../checks/results";
import { flushDrafts } from "../draft/drafts";
import type { Example, ItemSummary, Model, PromptVersion } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { plural, t } from "../i18n";
import { Dialog } from "../kit/dialogs";
import { FailureNotice, Section } from "../kit/display";
import { Segmented } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { type Answer, streamAnswer, useJobs } from "./jobs";
import { hosts, useModels } from "./models";
import { AnswerView, ModelSelect, SendButton } from "./parts";

type Side = { model: Model; version: PromptVersion };
type Props = { id: string; first: Model; summary: ItemSummary; tried: Example["values"] };

export function SideBySide({ id, first, summary, tried }: Props) {
  const { models } = useModels();
  const isHeld = summary.mode === "held" && summary.served !== null;
  const other = models.find((model) => model.id !== first.id) ?? first;
  const [sides, setSides] = useState<Side[]>([
    { model: first, version: isHeld ? "served" : "draft" },
    { model: isHeld ? first : other, version: "draft" },
  ]);
  const { data: checks, error } = useCall("run_checks", { id });
  const saved = checks?.examples.map(({ example }) => example) ?? [];
  const rows = saved.length
    ? saved
    : [{ name: t("The values that you are trying"), values: tried }];
  const jobs = useJobs();
  // Kept by what was sent, so that an answer never shows under another model or example.
  const [answers, setAnswers] = useState<Record<string, Answer>>({});
  const cell = (row: object, side: Side, column: number) => JSON.stringify([row, side, column]);

  const run = async (signal: AbortSignal) => {
    setAnswers({});
    await flushDrafts();
    for (const row of rows) {
      if (signal.aborted) return;
      const runSide = (side: Side, column: number) => {
        const request = { id, model: side.model.id, version: side.version, values: row.values };
        return streamAnswer(
          signal,
          (job) => call("run_example", { job, ...request }),
          (answer) => setAnswers((all) => ({ ...all, [cell(row, side, column)]: answer })),
        );
      };
      await Promise.all(sides.map(runSide));
    }
  };
  const change = (column: number, part: Partial<Side>) => {
    jobs.stop();
    setSides(sides.map((side, at) => (at === column ? { ...side, ...part } : side)));
  };
  return (
    <Dialog wide title={t("Side by side")}>
      <div className="sides">
        {numbered(sides).map(({ entry: side, index }) => (
          <div key={index} className="row">
            <ModelSelect
              label={index === 0 ? t("Model on the left") : t("Model on the right")}
              model={side.model}
              onChange={(id) => change(index, { model: models.find((model) => model.id === id) })}
            />
            {isHeld && (
              <Segmented
                label={index === 0 ? t("Revision on the left") : t("Revision on the right")}
                value={side.version}
                options={[
                  ["served", t("Held")],
                  ["draft", t("Draft")],
                ]}
                onChange={(version) => change(index, { version })}
              />
            )}
          </div>
        ))}
      </div>
      <div className="row">
        <SendButton
          jobs={jobs}
          text={t("Run on {host}", hosts(...sides.map(({ model }) => model)))}
          disabled={!checks}
          onPress={() => jobs.start(run)}
        />
        <span className="muted">
          {saved.length > 0
            ? plural(
                saved.length,
                "{count} saved example, on each side",
                "{count} saved examples, on each side",
              )
            : t("Save values as checks to compare over several at once.")}
        </span>
      </div>
      <FailureNotice failure={error} />
      {numbered(checks ? rows : []).map(({ entry: row, index }) => (
        <Section
          key={index}
          title={exampleLabel(row.name)}
          hint={Object.entries(row.values)
            .map(([name, value]) => `${name}: ${value}`)
            .join(" · ")}
        >
          <div className="sides">
            {numbered(sides).map(({ entry: side, index: column }) => {
              const answer = answers[cell(row, side, column)];
              return (
                <div key={column} className="framed padded">
                  {answer ? (
                    <AnswerView answer={answer} />
                  ) : (
                    <p className="muted">{t("Not run yet")}</p>
                  )}
                </div>
              );
            })}
          </div>
        </Section>
      ))}
    </Dialog>
  );
}
