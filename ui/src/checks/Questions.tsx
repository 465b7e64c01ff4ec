import { Trash2 } from "lucide-react";
import { showQuestion } from "../app/navigation";
import type { Question, QuestionResult } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import { toast } from "../kit/Toasts";
import { Verdict } from "./results";

export function saveQuestion(id: string, question: Question) {
  return call("replace_question", { id, old: null, new: question });
}

/** `passed` is null while a model has yet to be asked. */
type Row = Omit<QuestionResult, "passed"> & { passed: boolean | null };

async function remove({ item: id, question }: Row) {
  await call("replace_question", { id, old: question, new: null });
  toast({
    text: t("Deleted the question"),
    action: { text: t("Undo"), run: () => saveQuestion(id, question) },
  });
}

export function Questions({ results }: { results: Row[] }) {
  if (results.length === 0)
    return (
      <p className="muted">
        {t(
          "Save a question with the resource that it should pick, to learn when a description stops leading there.",
        )}
      </p>
    );
  return (
    <Paged entries={results}>
      {(page) => (
        <table className="table framed questions">
          <thead>
            <tr>
              <th>{t("Question")}</th>
              <th>{t("Should pick")}</th>
              <th>{t("Picks")}</th>
              <th aria-label={t("Result")} />
            </tr>
          </thead>
          <tbody>
            {numbered(page).map(({ entry: result, index }) => (
              <tr key={index}>
                <td>
                  <button
                    type="button"
                    className="opens"
                    onClick={() => showQuestion(result.question.ask)}
                  >
                    {result.question.ask}
                  </button>
                </td>
                <td className="clip" title={result.expected}>
                  {result.expected}
                </td>
                <td className={result.picked ? "clip" : "clip muted"} title={result.picked ?? ""}>
                  {result.picked ??
                    (result.passed === null ? t("not asked yet") : t("nothing matches"))}
                </td>
                <td>
                  <div className="row end">
                    {result.passed !== null && <Verdict passed={result.passed} />}
                    <Button
                      look="link"
                      className="on-hover"
                      icon={Trash2}
                      label={t("Delete the question")}
                      onPress={() => remove(result)}
                    />
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}
