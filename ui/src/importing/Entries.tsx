// A plan or a report: a line for each item, and for each file that gave none.
import { useState } from "react";
import type { Outcome, Report, ReportEntry } from "../host/bindings";
import { say, t } from "../i18n";
import { Badge, Notice, type Tone } from "../kit/display";
import { Checkbox, Segmented } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import { Conflict } from "./Conflict";
import { type Choosing, isChange } from "./choices";

/** What needs attention comes first. */
const ORDER: Outcome[] = [
  "failed",
  "conflict",
  "gone",
  "created",
  "updated",
  "unchanged",
  "skipped",
];

function look(outcome: Outcome): [string, Tone] {
  const looks: Record<Outcome, [string, Tone]> = {
    created: [t("New"), "live"],
    updated: [t("Updated"), "live"],
    unchanged: [t("Unchanged"), "plain"],
    skipped: [t("Skipped"), "plain"],
    gone: [t("Gone"), "warn"],
    conflict: [t("Conflict"), "warn"],
    failed: [t("Failed"), "error"],
  };
  return looks[outcome];
}

/** With `choosing`, it is a plan whose rows can be left out or settled. */
export function Entries({
  report: { entries },
  choosing,
}: {
  report: Report;
  choosing?: Choosing;
}) {
  const [filter, setFilter] = useState<Outcome | "all">("all");
  if (!entries.length) return <Notice tone="plain">{t("There is nothing to import here.")}</Notice>;
  const groups = ORDER.map(
    (outcome) => [outcome, entries.filter((entry) => entry.outcome === outcome)] as const,
  ).filter(([, group]) => group.length);
  const chosen = groups.flatMap(([outcome, group]) =>
    filter === "all" || filter === outcome ? group : [],
  );
  const changes = chosen.filter(isChange);
  return (
    <>
      <div className="row">
        <Segmented<Outcome | "all">
          label={t("Show")}
          value={filter}
          onChange={setFilter}
          options={[
            ["all", `${t("All")} ${entries.length}`],
            ...groups.map(
              ([outcome, group]) => [outcome, `${look(outcome)[0]} ${group.length}`] as const,
            ),
          ]}
        />
        <span className="grow" />
        {choosing && changes.length > 1 && (
          <Checkbox
            checked={changes.every((entry) => !choosing.choices.get(entry))}
            onChange={(checked) => choosing.choose(changes, checked ? undefined : "leaveOut")}
          >
            {t("Tick all")}
          </Checkbox>
        )}
      </div>
      <Paged key={filter} entries={numbered(chosen)}>
        {(shown, first) => (
          <ul key={first} className="import-entries framed divided">
            {shown.map(({ entry, index }) => (
              <Entry key={index} entry={entry} choosing={choosing} />
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}

function Entry({ entry, choosing }: { entry: ReportEntry; choosing?: Choosing }) {
  const { name, path, format, outcome, notes } = entry;
  const [word, tone] = look(outcome);
  return (
    <li className="import-entry">
      <div className="row">
        <div className="import-name strong">
          {choosing && isChange(entry) ? (
            <Checkbox
              checked={!choosing.choices.get(entry)}
              onChange={(checked) => choosing.choose([entry], checked ? undefined : "leaveOut")}
            >
              <span className="clip">{name}</span>
            </Checkbox>
          ) : (
            <div className="clip">{name}</div>
          )}
        </div>
        <code className="import-path grow clip muted" title={path}>
          <bdi>{path !== name && path}</bdi>
        </code>
        <span className="muted small">{format}</span>
        <Badge tone={tone}>{word}</Badge>
      </div>
      {notes.length > 0 && (
        <p className="import-notes muted small selectable">{notes.map(say).join("\n")}</p>
      )}
      {choosing && entry.diff.length > 0 && <Conflict entry={entry} {...choosing} />}
    </li>
  );
}
