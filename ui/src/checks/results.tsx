// How the outcome of checks is shown, wherever it is.
import type { CheckResults, ExampleResult } from "../host/bindings";
import { useCall } from "../host/queries";
import { plural, say, t } from "../i18n";
import { Badge, FailureNotice, Notice } from "../kit/display";
import { numbered } from "../kit/lists";

export function exampleLabel(name: string): string {
  return name || t("Unnamed check");
}

export function Verdict({ passed }: { passed: boolean }) {
  return <Badge tone={passed ? "live" : "error"}>{passed ? t("Pass") : t("Fail")}</Badge>;
}

export function Failures({ failures }: Pick<ExampleResult, "failures">) {
  return failures.length > 0 && <Notice tone="error">{failures.map(say).join("\n")}</Notice>;
}

/** The number of checks, and a line on each that fails. */
function tally({ examples, questions }: CheckResults) {
  const line = (text: string, cause: string) => t("{text}: {cause}", { text, cause });
  const failed = [
    ...examples
      .filter(({ failures }) => failures.length > 0)
      .map(({ example, failures }) =>
        line(exampleLabel(example.name), failures.map(say).join("; ")),
      ),
    ...questions
      .filter(({ passed }) => !passed)
      .map(({ question, picked }) =>
        line(question.ask, picked ? t("picks {name}", { name: picked }) : t("nothing matches")),
      ),
  ];
  return { count: examples.length + questions.length, failed };
}

export function ChecksBadge({ id }: { id: string }) {
  const { data } = useCall("run_checks", { id });
  if (!data) return null;
  const { count, failed } = tally(data);
  if (failed.length > 0)
    return <Badge tone="error">{plural(failed.length, "{count} fails", "{count} fail")}</Badge>;
  return count > 0 && <Badge tone="live">{plural(count, "{count} passes", "{count} pass")}</Badge>;
}

/** For the moment before a release. It shows nothing for an item without checks. */
export function ChecksSummary({ id }: { id: string }) {
  const { data, error } = useCall("run_checks", { id });
  if (!data) return <FailureNotice failure={error} />;
  const { count, failed } = tally(data);
  if (failed.length === 0)
    return (
      count > 0 && (
        <Notice tone="live">
          {plural(count, "Its check passes.", "All {count} checks pass.")}
        </Notice>
      )
    );
  return (
    <Notice tone="error">
      <p className="strong">
        {plural(failed.length, "{count} check fails.", "{count} checks fail.")}
      </p>
      {numbered(failed).map(({ entry, index }) => (
        <p key={index}>{entry}</p>
      ))}
    </Notice>
  );
}
