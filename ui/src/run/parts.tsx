import { Play, Plus, Sparkles, Square } from "lucide-react";
import type { Model, ModelReply } from "../host/bindings";
import { locale, say, t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog, openDialog } from "../kit/dialogs";
import { Empty, FailureNotice, Loading, Notice } from "../kit/display";
import { Select } from "../kit/inputs";
import type { Answer, Jobs } from "./jobs";
import { ModelDialog } from "./ModelDialog";
import { chooseModel, modelLabel, useModels } from "./models";
import "./run.css";

/** What stands in for a feature while there is no model to use. */
export function NoModel() {
  const { loaded, error } = useModels();
  if (!loaded) return error ? <FailureNotice failure={error} /> : <Loading />;
  return (
    <Empty
      icon={Sparkles}
      title={t("No model is set up")}
      text={t(
        "Add Ollama, an OpenAI-compatible server, Anthropic or Gemini. Nothing is sent until you press a button that says where it goes.",
      )}
    >
      <Button
        look="primary"
        icon={Plus}
        onPress={() => openDialog(<ModelDialog onClose={closeDialog} />)}
      >
        {t("Add a model")}
      </Button>
    </Empty>
  );
}

type SelectProps = { model: Model; label?: string; onChange?: (id: string) => void };

export function ModelSelect({ model, label = t("Model"), onChange = chooseModel }: SelectProps) {
  const options = useModels().models.map((model) => [model.id, modelLabel(model)] as const);
  return (
    <div className="model-select">
      <Select label={label} value={model.id} options={options} onChange={onChange} />
    </div>
  );
}

type SendProps = {
  jobs: Jobs;
  text: string;
  onPress: () => void;
  look?: "primary" | "plain" | "link";
  disabled?: boolean;
};

/** One button for both starting and stopping, so that the focus stays on it. */
export function SendButton({ jobs, text, onPress, look = "primary", disabled }: SendProps) {
  return (
    <Button
      className="send"
      look={jobs.busy && look === "primary" ? "plain" : look}
      icon={jobs.busy ? Square : Play}
      isDisabled={disabled && !jobs.busy}
      onPress={jobs.busy ? jobs.stop : onPress}
    >
      {jobs.busy ? t("Stop") : text}
    </Button>
  );
}

export function Waiting() {
  return (
    <p className="muted" role="status">
      {t("Waiting for the model…")}
    </p>
  );
}

export function AnswerView({ answer: { text, reply, failure } }: { answer: Answer }) {
  const ending = reply?.ending;
  return (
    <div className="stack answer" aria-busy={!reply && !failure}>
      {text && <p className="selectable">{text}</p>}
      {!text && !reply && !failure && <Waiting />}
      {!text && ending?.type === "finished" && <p className="muted">{t("The reply is empty.")}</p>}
      <FailureNotice failure={failure} />
      {ending?.type === "failed" && <Notice tone="error">{say(ending.reason)}</Notice>}
      {ending?.type === "length" && (
        <Notice tone="warn">{t("The model reached its limit on length.")}</Notice>
      )}
      {reply && <p className="muted small">{usage(reply)}</p>}
    </div>
  );
}

function usage({ ending, totalMs, firstTokenMs, inputTokens, outputTokens }: ModelReply): string {
  const seconds = (ms: number) =>
    (ms / 1000).toLocaleString(locale(), { maximumFractionDigits: 2 });
  const parts = [
    ending.type === "cancelled" && t("Stopped"),
    t("{seconds} s", { seconds: seconds(totalMs) }),
    firstTokenMs !== null && t("first token at {seconds} s", { seconds: seconds(firstTokenMs) }),
    inputTokens !== null &&
      outputTokens !== null &&
      t("tokens: {input} in, {output} out", { input: inputTokens, output: outputTokens }),
  ];
  return parts.filter(Boolean).join(" · ");
}
