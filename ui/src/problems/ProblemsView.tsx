import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { exampleLabel } from "../checks/results";
import type { Field, ItemProblems, Level } from "../host/bindings";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Empty, FailureNotice, Loading, Section } from "../kit/display";
import { Select } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import { itemLabel } from "../library/items";
import { showProblem } from "./actions";
import { ProblemActions } from "./ProblemActions";

export function ProblemsView() {
  const { data: items, error } = useCall("list_problems", {});
  const [chosen, choose] = useState("");
  const counts = new Map<string, number>();
  for (const { rule } of items?.flatMap(({ problems }) => problems) ?? [])
    counts.set(rule, (counts.get(rule) ?? 0) + 1);
  const rule = counts.has(chosen) ? chosen : "";
  const shown = (items ?? [])
    .map((item) =>
      rule
        ? { ...item, failedChecks: [], problems: item.problems.filter((p) => p.rule === rule) }
        : item,
    )
    .filter(({ problems, failedChecks }) => problems.length + failedChecks.length > 0);
  return (
    <div className="page problems">
      <header className="row">
        <div className="stack grow">
          <h1>{t("Problems")}</h1>
          <p className="muted">{t("What would keep an agent from finding or using an item.")}</p>
        </div>
        {counts.size > 1 && (
          <div>
            <Select
              label={t("Rule")}
              value={rule}
              options={[
                ["", t("Every rule")],
                ...[...counts].map(([name, count]) => [name, `${name} (${count})`] as const),
              ]}
              onChange={choose}
            />
          </div>
        )}
      </header>
      <FailureNotice failure={error} />
      {!items && !error && <Loading />}
      {items?.length === 0 && (
        <Empty
          icon={CircleCheck}
          title={t("No problems")}
          text={t("Every item is looked at again each time it changes.")}
        />
      )}
      <Paged key={rule} entries={shown} size={25}>
        {(page) => page.map((item) => <ItemSection key={item.id} item={item} />)}
      </Paged>
    </div>
  );
}

function ItemSection({ item }: { item: ItemProblems }) {
  const { id } = item;
  return (
    <Section title={itemLabel(item)} hint={item.title && item.name}>
      <ul className="framed divided">
        {numbered(item.failedChecks).map(({ entry: [name, failures], index }) => (
          <Row
            key={index}
            id={id}
            level="error"
            field={{ name: "checks" }}
            rule="failed-check"
            text={t("{text}: {cause}", {
              text: exampleLabel(name),
              cause: failures.map(say).join("; "),
            })}
          />
        ))}
        {numbered(item.problems).map(({ entry: problem, index }) => (
          <Row
            key={index}
            id={id}
            level={problem.level}
            field={problem.field}
            rule={problem.rule}
            text={say(problem.phrase)}
          >
            <ProblemActions id={id} problem={problem} />
          </Row>
        ))}
      </ul>
    </Section>
  );
}

type RowProps = {
  id: string;
  level: Level;
  field: Field;
  rule: string;
  text: string;
  children?: ReactNode;
};

function Row({ id, level, field, rule, text, children }: RowProps) {
  return (
    <li className="row problem">
      {level === "error" ? (
        <CircleAlert className="toned tone-error" aria-label={t("Error")} />
      ) : (
        <TriangleAlert className="toned tone-warn" aria-label={t("Warning")} />
      )}
      <button type="button" className="grow opens" onClick={() => showProblem(id, field)}>
        {text}
      </button>
      <code className="muted">{rule}</code>
      {children}
    </li>
  );
}
