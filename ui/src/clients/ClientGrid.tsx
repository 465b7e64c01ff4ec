// A page of items by every agent.
import type { GridCell } from "../host/bindings";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { FailureNotice, Loading } from "../kit/display";
import { ItemCell, VerdictCell } from "./cells";

type Props = { ids: string[]; onReview: (column: GridCell) => void };

export function ClientGrid({ ids, onReview }: Props) {
  const { data: rows, error } = useCall("client_grid", { ids, agent: null }, { keep: true });
  if (error) return <FailureNotice failure={error} />;
  if (!rows) return <Loading />;
  return (
    <div className="framed client-grid">
      <table className="table all-agents">
        <thead>
          <tr>
            <th>{t("Item")}</th>
            {rows[0]?.cells.map((column) => (
              <th key={column.agent}>
                <button type="button" onClick={() => onReview(column)}>
                  {column.name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, cells }) => (
            <tr key={id}>
              <ItemCell id={id} />
              {cells.map((cell) => (
                <VerdictCell key={cell.agent} id={id} cell={cell} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
