// Every item in one agent, the gravest first, with the reasons spelled out.
import { useMemo, useState } from "react";
import type { GridCell, GridRow } from "../host/bindings";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { FailureNotice, Loading } from "../kit/display";
import { Paged } from "../kit/Paged";
import { ItemCell, VerdictCell } from "./cells";
import { GRAVEST_FIRST, sentence } from "./views";

type Entry = { id: string; cell: GridCell };

function byVerdict(rows: GridRow[]): Map<string, Entry[]> {
  const gravity = ({ cell }: Entry) => GRAVEST_FIRST.indexOf(cell.verdict.grade);
  const entries = rows.flatMap(({ id, cells }) => cells.map((cell) => ({ id, cell })));
  const groups = new Map<string, Entry[]>();
  for (const entry of entries.sort((a, b) => gravity(a) - gravity(b))) {
    const verdict = say(entry.cell.verdict.text);
    if (!groups.get(verdict)?.push(entry)) groups.set(verdict, [entry]);
  }
  return groups;
}

export function ClientReview({ agent, ids }: { agent: string; ids: string[] }) {
  const { data: rows, error } = useCall("client_grid", { ids, agent }, { keep: true });
  const groups = useMemo(() => byVerdict(rows ?? []), [rows]);
  const [chosen, choose] = useState("");
  if (error) return <FailureNotice failure={error} />;
  if (!rows) return <Loading />;
  return (
    <>
      <div className="row wrap client-chips">
        {[...groups].map(([verdict, entries]) => (
          <button
            key={verdict}
            type="button"
            className={`badge tone-${entries[0]?.cell.verdict.grade}`}
            aria-pressed={verdict === chosen}
            onClick={() => choose(verdict === chosen ? "" : verdict)}
          >
            {verdict} · {entries.length}
          </button>
        ))}
      </div>
      <Paged key={chosen} entries={groups.get(chosen) ?? [...groups.values()].flat()}>
        {(shown) => <Rows entries={shown} />}
      </Paged>
    </>
  );
}

function Rows({ entries }: { entries: Entry[] }) {
  return (
    <div className="framed client-grid">
      <table className="table one-agent">
        <thead>
          <tr>
            <th>{t("Item")}</th>
            <th>{t("Verdict")}</th>
            <th>{t("Why")}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map(({ id, cell }) => (
            <tr key={id}>
              <ItemCell id={id} />
              <VerdictCell id={id} cell={cell} />
              <td className="muted small selectable">{cell.reasons.map(sentence).join(" ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
