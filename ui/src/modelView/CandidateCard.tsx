import { showItem } from "../app/navigation";
import { saveQuestion } from "../checks/Questions";
import type { Candidate, QuestionResult } from "../host/bindings";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge, Runs } from "../kit/display";
import { ProposeButton } from "../run/ProposalDialog";
import { Meter } from "./Meter";

type Props = {
  candidate: Candidate;
  tokens: number;
  asked: string;
  /** What is saved for this very question. */
  expected: QuestionResult[];
};

export function CandidateCard({ candidate, tokens, asked, expected }: Props) {
  const { item, resource, isTemplate, isOwn, strength, title, description } = candidate;
  const isExpected = expected.some(
    (saved) => saved.item === item && ["", resource.uri].includes(saved.question.picks),
  );
  // A question has one right pick, so saving it again moves it.
  const save = async () => {
    await saveQuestion(item, { ask: asked, picks: isOwn ? "" : resource.uri });
    for (const old of expected)
      await call("replace_question", { id: old.item, old: old.question, new: null });
  };
  return (
    <li className="framed padded candidate">
      <div className="row">
        <button type="button" className="opens strong clip" onClick={() => showItem(item)}>
          {resource.title ? <Runs runs={title} /> : resource.name}
        </button>
        {isTemplate && <Badge>{t("Template")}</Badge>}
        {isExpected && <Badge tone="live">{t("Expected")}</Badge>}
        <code className="grow clip muted" title={resource.name}>
          {resource.uri}
        </code>
        {tokens > 0 && (
          <span className="muted tokens">{plural(tokens, "{count} token", "{count} tokens")}</span>
        )}
        {asked && <Meter label={t("Strength of the match")} share={strength} />}
      </div>
      <div className="row">
        <p className="grow muted selectable">
          {resource.description ? <Runs runs={description} /> : <em>{t("No description")}</em>}
        </p>
        {isOwn && <ProposeButton id={item} className="on-hover" />}
        {asked && !isExpected && (
          <Button look="link" className={strength < 1 ? "on-hover" : ""} onPress={save}>
            {t("Save as check")}
          </Button>
        )}
      </div>
    </li>
  );
}
