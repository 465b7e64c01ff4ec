// The saved questions, judged by what a model picks.
import { useState } from "react";
import { Questions } from "../checks/Questions";
import type { Failure, Model, QuestionResult, Score } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { FailureNotice, Section } from "../kit/display";
import { itemLabel } from "../library/items";
import { runJob, useJobs } from "../run/jobs";
import { hosts } from "../run/models";
import { SendButton } from "../run/parts";
import { choiceLabel } from "./AskModel";

const keyOf = ({ item, question }: QuestionResult) => JSON.stringify([item, question]);

export function ScoredQuestions({ model, saved }: { model: Model; saved: QuestionResult[] }) {
  const jobs = useJobs();
  const [scores, setScores] = useState<Record<string, Score>>({});
  const [failure, setFailure] = useState<Failure>();
  const scoreAll = async (signal: AbortSignal) => {
    setScores({});
    setFailure(undefined);
    for (const entry of saved) {
      const { result, failure } = await runJob(signal, (job) =>
        call("score_question", { job, model: model.id, id: entry.item, question: entry.question }),
      );
      // A failure is no miss, and would most likely strike the next question too.
      if (!result) return setFailure(signal.aborted ? undefined : failure);
      setScores((all) => ({ ...all, [keyOf(entry)]: result }));
    }
  };
  const results = saved.map((entry) => {
    const score = scores[keyOf(entry)];
    if (!score) return { ...entry, picked: null, passed: null };
    const picked = score.picked ? itemLabel(score.picked) : choiceLabel(score.choice);
    return { ...entry, picked, passed: score.passed };
  });
  const asked = results.filter(({ passed }) => passed !== null).length;
  const passed = results.filter(({ passed }) => passed).length;
  return (
    <Section
      title={t("Saved questions")}
      hint={asked > 0 ? t("{passed} of {asked} right", { passed, asked }) : ""}
      actions={
        saved.length > 0 && (
          <SendButton
            jobs={jobs}
            look="link"
            text={t("Score on {host}", hosts(model))}
            onPress={() => jobs.start(scoreAll)}
          />
        )
      }
    >
      <FailureNotice failure={failure} />
      <Questions results={results} />
    </Section>
  );
}
