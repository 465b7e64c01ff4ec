// The cells of the grid and of a review. Each opens its item.
import { showItem } from "../app/navigation";
import type { GridCell } from "../host/bindings";
import { say } from "../i18n";
import { itemLabel, useItems } from "../library/items";
import { SHAPE_ICONS } from "../library/shapes";
import { showClient } from "./views";

export function ItemCell({ id }: { id: string }) {
  const item = useItems((state) => state.byId.get(id));
  if (!item) return <td />;
  const Icon = SHAPE_ICONS[item.shape];
  return (
    <td>
      <button type="button" className="row" onClick={() => showItem(id)}>
        <Icon className="muted" aria-hidden />
        <span className="clip">{itemLabel(item)}</span>
      </button>
    </td>
  );
}

export function VerdictCell({ id, cell }: { id: string; cell: GridCell }) {
  const open = () => {
    showClient(cell.agent);
    showItem(id);
  };
  return (
    <td className="verdict">
      <button
        type="button"
        className={`cell tone-${cell.verdict.grade}`}
        title={cell.reasons.map(say).join("\n")}
        onClick={open}
      >
        {say(cell.verdict.text)}
      </button>
    </td>
  );
}
