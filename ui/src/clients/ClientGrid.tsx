// Every served item by every agent. Only the page on show is worked out.
import { Grid3x3, Share2 } from "lucide-react";
import { useState } from "react";
import { showItem } from "../app/navigation";
import type { ItemSummary, Kind } from "../host/bindings";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Empty, FailureNotice, Loading } from "../kit/display";
import { TextInput } from "../kit/inputs";
import { Paged } from "../kit/Paged";
import { itemLabel, useItems, useItemsNamed } from "../library/items";
import { SHAPE_ICONS } from "../library/shapes";
import { sharePage } from "./share";
import { showClient } from "./views";
import "./clients.css";

const PAGE_ROWS = 25;
const SHOWN_KINDS: Kind[] = ["prompt", "resource"];

export function ClientGrid() {
  const [filter, setFilter] = useState("");
  const served = useItemsNamed(filter).filter(
    ({ mode, served }) => mode !== "hidden" && served !== null,
  );
  const items = SHOWN_KINDS.flatMap((kind) => served.filter((item) => item.kind === kind));
  return (
    <div className="page">
      <header className="row">
        <div className="grow">
          <h1>{t("Clients")}</h1>
          <p className="muted">{t("How each served item reaches each agent.")}</p>
        </div>
        <div>
          <TextInput
            label={t("Filter by name")}
            placeholder={t("Filter by name")}
            value={filter}
            onChange={setFilter}
          />
        </div>
        <Button icon={Share2} onPress={sharePage}>
          {t("Share as a web page…")}
        </Button>
      </header>
      {items.length === 0 ? (
        <Empty
          icon={Grid3x3}
          title={t("Nothing to compare")}
          text={
            filter
              ? t("No prompt or resource has that in its name.")
              : t("Prompts and resources appear here once agents can get them.")
          }
        />
      ) : (
        <Paged key={filter} entries={items} size={PAGE_ROWS}>
          {(shown) => <Rows items={shown} />}
        </Paged>
      )}
    </div>
  );
}

function Rows({ items }: { items: ItemSummary[] }) {
  const byId = useItems((state) => state.byId);
  const ids = items.map(({ id }) => id);
  const { data: rows, error } = useCall("client_grid", { ids }, { keep: true });
  if (error) return <FailureNotice failure={error} />;
  if (!rows) return <Loading />;
  const open = (id: string, agent?: string) => {
    if (agent) showClient(agent);
    showItem(id);
  };
  return (
    <div className="framed client-grid">
      <table className="table">
        <thead>
          <tr>
            <th>{t("Item")}</th>
            {rows[0]?.cells.map(({ agent, name }) => (
              <th key={agent}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, cells }) => {
            const item = byId.get(id);
            if (!item) return null;
            const Icon = SHAPE_ICONS[item.shape];
            return (
              <tr key={id}>
                <td>
                  <button type="button" className="row" onClick={() => open(id)}>
                    <Icon className="muted" aria-hidden />
                    <span className="clip">{itemLabel(item)}</span>
                  </button>
                </td>
                {cells.map(({ agent, verdict, reasons }) => (
                  <td key={agent}>
                    <button
                      type="button"
                      className={`cell tone-${verdict.grade}`}
                      title={reasons.map(say).join("\n")}
                      onClick={() => open(id, agent)}
                    >
                      {say(verdict.text)}
                    </button>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
