import type { DiffRow } from "../host/bindings";
import { t } from "../i18n";
import { Runs } from "../kit/display";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import "./history.css";

export function Diff({
  rows,
  titles: [oldTitle, newTitle],
}: {
  rows: DiffRow[];
  titles: [string, string];
}) {
  if (rows.length === 0) return <p className="muted">{t("These two are the same.")}</p>;
  return (
    <Paged entries={numbered(rows)} size={400}>
      {(shown) => (
        <table className="table framed diff">
          <thead>
            <tr>
              <th>{oldTitle}</th>
              <th>{newTitle}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ entry: row, index }) => (
              <tr key={index}>
                {row.old || row.new ? (
                  <>
                    <Side runs={row.old} tone={row.changed ? "error" : undefined} Mark="del" />
                    <Side runs={row.new} tone={row.changed ? "live" : undefined} Mark="ins" />
                  </>
                ) : (
                  <td colSpan={2} className="gap">
                    ⋯
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

function Side({
  runs,
  tone,
  Mark,
}: {
  runs: DiffRow["old"];
  tone?: "error" | "live";
  Mark: "del" | "ins";
}) {
  return (
    <td className={`mono selectable ${runs && tone ? `changed tone-${tone}` : ""}`}>
      <Runs runs={runs ?? []} Mark={Mark} />
    </td>
  );
}
