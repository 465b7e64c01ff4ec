// A model finds its own way to an answer, with each step on show.
import { type ReactNode, useState } from "react";
import { textOf } from "../fields/messages";
import type { AskStep, Model, ModelChoice } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Badge, FailureNotice, Section } from "../kit/display";
import { numbered } from "../kit/lists";
import { type Answer, runJob, useJobs } from "../run/jobs";
import { hosts } from "../run/models";
import { AnswerView, ModelSelect, SendButton, Waiting } from "../run/parts";

type Asking = Answer & { question: string; model: Model; steps: AskStep[] };

export function useAsking(model: Model | undefined, question: string) {
  const jobs = useJobs();
  const [asking, setAsking] = useState<Asking>();
  const ask = () => {
    if (!model || !question.trim()) return;
    jobs.start(async (signal) => {
      let now: Asking = { question, model, steps: [], text: "" };
      const show = (part: Partial<Asking>) => {
        now = { ...now, ...part };
        setAsking(now);
      };
      show({});
      const { result, failure } = await runJob(
        signal,
        (job) => call("ask_model", { job, model: model.id, question }),
        (step) =>
          show(
            step.type === "answering"
              ? { text: now.text + step.text }
              : { steps: [...now.steps, step] },
          ),
      );
      show({
        steps: result?.steps ?? now.steps,
        text: result?.reply?.text ?? now.text,
        reply: result?.reply ?? undefined,
        failure: result?.failure ?? failure,
      });
    });
  };
  return { jobs, asking, ask, canAsk: !!question.trim() };
}

export function AskModel({
  model,
  jobs,
  asking,
  ask,
  canAsk,
}: { model: Model } & ReturnType<typeof useAsking>) {
  return (
    <>
      <div className="row">
        <ModelSelect model={model} />
        <SendButton
          jobs={jobs}
          text={t("Ask {host}", hosts(model))}
          disabled={!canAsk}
          onPress={ask}
        />
      </div>
      {asking ? (
        <Steps asking={asking} />
      ) : (
        <p className="muted">
          {t("The model gets your question and the list, and then the one resource that it picks.")}
        </p>
      )}
    </>
  );
}

function Steps({ asking }: { asking: Asking }) {
  const { question, model, steps, failure } = asking;
  const hasRead = steps.some(({ type }) => type === "read");
  return (
    <Section title={t("Step by step")} hint={`${question} · ${model.settings.name}`}>
      <ul className="framed divided ask-steps">
        {numbered(steps).map(({ entry, index }) => (
          <StepView key={index} step={entry} />
        ))}
        {hasRead ? (
          <Step title={t("It answers")}>
            <AnswerView answer={asking} />
          </Step>
        ) : (
          <li className="padded">{failure ? <FailureNotice failure={failure} /> : <Waiting />}</li>
        )}
      </ul>
    </Section>
  );
}

function StepView({ step }: { step: AskStep }) {
  if (step.type === "listed")
    return (
      <Step title={t("It sees only the list")}>
        <Folded label={t("What was sent")} text={step.prompt} />
      </Step>
    );
  if (step.type === "cutShort")
    return (
      <Step title={t("It picks")}>
        <p className="selectable">{step.text}</p>
      </Step>
    );
  if (step.type === "picked") {
    const { choice, reply } = step.pick;
    const badge = (
      <Badge tone={choice.type === "resource" ? "accent" : "warn"}>{choiceLabel(choice)}</Badge>
    );
    return (
      <Step title={t("It picks")} badge={badge}>
        <AnswerView answer={{ text: reply.text, reply }} />
      </Step>
    );
  }
  if (step.type !== "read") return null;
  const texts = step.contents.map(
    (contents) => textOf({ type: "resource", contents }) || contents.mimeType,
  );
  return (
    <Step title={t("The pick is read")}>
      <Folded label={t("What was read")} text={texts.join("\n\n")} />
    </Step>
  );
}

export function choiceLabel(choice: ModelChoice): string {
  if ("uri" in choice) return choice.uri;
  return choice.type === "nothing" ? t("none fits") : t("no clear pick");
}

function Step({
  title,
  badge,
  children,
}: {
  title: string;
  badge?: ReactNode;
  children: ReactNode;
}) {
  return (
    <li className="stack padded">
      <div className="row">
        <span className="strong step-title">{title}</span>
        {badge}
      </div>
      {children}
    </li>
  );
}

function Folded({ label, text }: { label: string; text: string }) {
  return (
    <details>
      <summary className="muted">{label}</summary>
      <pre>{text}</pre>
    </details>
  );
}
