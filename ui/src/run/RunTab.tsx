// A prompt's draft, sent to a model, and the conversation that follows.
import { Columns2 } from "lucide-react";
import { useMemo, useState } from "react";
import { useDraftState, useEditing } from "../draft/context";
import { flushDrafts } from "../draft/drafts";
import { roleLook } from "../fields/messages";
import type { Model, ModelReply, ModelTurn } from "../host/bindings";
import { call } from "../host/call";
import type { Send } from "../host/job";
import { useFeedVersion, useLatest } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { openDialog } from "../kit/dialogs";
import { Badge, Notice, Section } from "../kit/display";
import { isEnter, TextInput } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { type Answer, streamAnswer, useJobs } from "./jobs";
import { hosts, useModels } from "./models";
import { AnswerView, ModelSelect, NoModel, SendButton } from "./parts";
import { SideBySide } from "./SideBySide";

/** The first has no `said`, since it answers the prompt itself. */
type Exchange = { said: string; answer: Answer };

export function RunTab() {
  const { chosen } = useModels();
  if (!chosen) return <NoModel />;
  return (
    <>
      <ModelSelect model={chosen} />
      {/* A conversation is with one model at one address. */}
      <Conversation key={JSON.stringify(chosen)} model={chosen} />
    </>
  );
}

function Conversation({ model }: { model: Model }) {
  const { draft, detail } = useEditing();
  const { id } = draft;
  const values = useDraftState((state) => state.values);
  const [{ provider }, version] = [model.settings, useFeedVersion()];
  const notes = useLatest(
    "run_notes",
    useMemo(() => ({ provider, id, values, version }), [provider, id, values, version]),
  );
  const jobs = useJobs();
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const [typed, setTyped] = useState("");

  const exchange = (earlier: Exchange[], said: string, send: Send<ModelReply>) =>
    jobs.start((signal) =>
      streamAnswer(signal, send, (answer) => setExchanges([...earlier, { said, answer }])),
    );
  const run = () =>
    exchange([], "", async (job) => {
      await flushDrafts();
      return call("start_conversation", { job, model: model.id, id, values });
    });
  const followUp = () => {
    if (jobs.busy || !typed.trim()) return;
    const later = exchanges.flatMap<ModelTurn>(({ said, answer }) => [
      { role: "user", text: said },
      { role: "assistant", text: answer.text },
    ]);
    later.push({ role: "user", text: typed });
    exchange(exchanges, typed, (job) => call("follow_up", { job, model: model.id, id, later }));
    setTyped("");
  };
  const compare = () =>
    openDialog(<SideBySide id={id} first={model} summary={detail.summary} tried={values} />);
  const first = exchanges[0]?.answer;
  return (
    <>
      <div className="row wrap">
        <SendButton jobs={jobs} text={t("Run on {host}", hosts(model))} onPress={run} />
        <Button icon={Columns2} onPress={compare}>
          {t("Side by side")}
        </Button>
      </div>
      {notes?.failure && !first?.failure && (
        <Notice tone="plain">{say(notes.failure.phrase)}</Notice>
      )}
      {!!notes?.result?.length && <Notice tone="plain">{notes.result.map(say).join("\n")}</Notice>}
      {!first && (
        <p className="muted">
          {t("Sends the draft's messages, with the values that you are trying.")}
        </p>
      )}
      {first && (
        <Section title={t("What the model answers")}>
          {numbered(exchanges).map(({ entry, index }) => (
            <ExchangeView key={index} {...entry} />
          ))}
          {first.reply && first.text && (
            <div className="row wrap">
              <TextInput
                label={t("Follow-up")}
                className="follow-up"
                placeholder={t("Say something back")}
                value={typed}
                onChange={setTyped}
                onKeyDown={(event) => isEnter(event) && followUp()}
              />
              <SendButton
                jobs={jobs}
                look="plain"
                text={t("Send to {host}", hosts(model))}
                disabled={!typed.trim()}
                onPress={followUp}
              />
            </div>
          )}
        </Section>
      )}
    </>
  );
}

function ExchangeView({ said, answer }: Exchange) {
  const speaker = (role: ModelTurn["role"]) => (
    <div className="row">
      <Badge tone={roleLook(role).tone}>{roleLook(role).text}</Badge>
    </div>
  );
  return (
    <>
      {said && (
        <div className="framed padded stack message">
          {speaker("user")}
          <p className="selectable">{said}</p>
        </div>
      )}
      <div className="framed padded stack message">
        {speaker("assistant")}
        <AnswerView answer={answer} />
      </div>
    </>
  );
}
