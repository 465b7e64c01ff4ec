// The resource lists as a model gets them, and what it would pick for a question.

import { MessageCircleQuestion, ScanEye } from "lucide-react";
import { useMemo, useState } from "react";
import { showQuestion, useNavigation } from "../app/navigation";
import { Split } from "../app/Split";
import { Questions } from "../checks/Questions";
import { useCall, useFeedVersion, useLatest } from "../host/queries";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Empty, FailureNotice, Loading, Section } from "../kit/display";
import { isEnter, Segmented, TextInput } from "../kit/inputs";
import { PageButtons } from "../kit/Paged";
import { createItem } from "../library/operations";
import { kindWords } from "../library/shapes";
import { useModels } from "../run/models";
import { NoModel } from "../run/parts";
import { AskModel, useAsking } from "./AskModel";
import { CandidateCard } from "./CandidateCard";
import { ContextPane } from "./ContextPane";
import { ScoredQuestions } from "./ScoredQuestions";
import "./modelView.css";

export function ModelView() {
  const question = useNavigation((navigation) => navigation.question);
  const [turned, setTurned] = useState({ question, page: 0 });
  const [page, version] = [turned.question === question ? turned.page : 0, useFeedVersion()];
  const answer = useLatest(
    "rank_resources",
    useMemo(() => ({ question, page, version }), [question, page, version]),
  );
  const saved = useCall("saved_questions", {});
  const [way, setWay] = useState<"keywords" | "model">("keywords");
  const { chosen } = useModels();
  const model = way === "model" ? chosen : undefined;
  const asking = useAsking(model, question);

  const asked = answer?.args.question.trim() ?? "";
  const { candidates = [], more = false } = answer?.result ?? {};
  const expected = saved.data?.filter((result) => result.question.ask === asked) ?? [];
  const [best, setBest] = useState<number>();
  const first = asked ? candidates[0]?.[1] : undefined;
  if (answer?.args.page === 0 && first !== best) setBest(first);
  const pager = (more || page > 0) && (
    <PageButtons page={page} hasNext={more} onTurn={(page) => setTurned({ question, page })} />
  );
  return (
    <Split side="aside" pane={<ContextPane bestTokens={best} />}>
      <div className="page model-view">
        <header className="stack">
          <h1>{t("Model's view")}</h1>
          <p className="muted">
            {t(
              "A model chooses what to read from names and descriptions alone. Ask what a user would ask.",
            )}
          </p>
          <div className="row ask-row">
            <div className="question grow">
              <MessageCircleQuestion aria-hidden />
              <TextInput
                label={t("Question")}
                placeholder={t("Type a question, in English or Chinese")}
                value={question}
                onChange={showQuestion}
                onKeyDown={(event) => isEnter(event) && asking.ask()}
                autoFocus
              />
            </div>
            <Segmented
              label={t("Who picks")}
              value={way}
              options={[
                ["keywords", t("Keywords")],
                ["model", t("Ask a model")],
              ]}
              onChange={(chosen) => {
                if (chosen !== way) asking.jobs.stop();
                setWay(chosen);
              }}
            />
          </div>
        </header>
        <FailureNotice failure={answer?.failure ?? saved.error} />
        {!answer && way === "keywords" && <Loading />}
        {way === "model" ? (
          model ? (
            <AskModel model={model} {...asking} />
          ) : (
            <NoModel />
          )
        ) : answer?.result && !asked && page === 0 && candidates.length === 0 ? (
          <Empty
            icon={ScanEye}
            title={t("No resources are served")}
            text={t("Make one, and it appears here as a model would get it.")}
          >
            <Button look="primary" onPress={() => createItem("resource")}>
              {kindWords("resource").create}
            </Button>
          </Empty>
        ) : (
          answer?.result && (
            <Section
              title={asked ? t("Best matches") : t("The list as a model gets it")}
              hint={asked && t("A keyword estimate")}
              actions={pager}
            >
              {candidates.length === 0 && (
                <p className="muted">
                  {t("No name or description shares a word with this question.")}
                </p>
              )}
              <ul className="stack candidates">
                {candidates.map(([candidate, tokens]) => (
                  <CandidateCard
                    key={`${candidate.resource.name} ${candidate.resource.uri}`}
                    candidate={candidate}
                    tokens={tokens}
                    asked={asked}
                    expected={expected}
                  />
                ))}
              </ul>
            </Section>
          )
        )}
        {saved.data && model && (
          <ScoredQuestions key={JSON.stringify(model)} model={model} saved={saved.data} />
        )}
        {saved.data && way === "keywords" && (
          <Section title={t("Saved questions")}>
            <Questions results={saved.data} />
          </Section>
        )}
      </div>
    </Split>
  );
}
