// How the served items reach the agents: all of them side by side, or one in detail.
import { Grid3x3, Share2 } from "lucide-react";
import { useState } from "react";
import type { Kind } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Empty } from "../kit/display";
import { TextInput } from "../kit/inputs";
import { Paged } from "../kit/Paged";
import { useItemsNamed } from "../library/items";
import { ClientGrid } from "./ClientGrid";
import { ClientReview } from "./ClientReview";
import { sharePage } from "./share";
import "./clients.css";

const PAGE_ROWS = 25;
const SHOWN_KINDS: Kind[] = ["prompt", "resource"];

export function ClientsView() {
  const [filter, setFilter] = useState("");
  const [reviewed, review] = useState<{ agent: string; name: string }>();
  const served = useItemsNamed(filter).filter(
    ({ mode, served }) => mode !== "hidden" && served !== null,
  );
  const ids = SHOWN_KINDS.flatMap((kind) => served.filter((item) => item.kind === kind)).map(
    ({ id }) => id,
  );
  return (
    <div className="page">
      <header className="row">
        <div className="grow">
          <h1>{reviewed?.name ?? t("Clients")}</h1>
          <p className="muted">
            {reviewed
              ? t("How each served item reaches this agent.")
              : t("How each served item reaches each agent. Choose an agent's name to review it.")}
          </p>
        </div>
        {reviewed && (
          <Button icon={Grid3x3} onPress={() => review(undefined)}>
            {t("All agents")}
          </Button>
        )}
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
      {ids.length === 0 ? (
        <Empty
          icon={Grid3x3}
          title={t("Nothing to compare")}
          text={
            filter
              ? t("No prompt or resource has that in its name.")
              : t("Prompts and resources appear here once agents can get them.")
          }
        />
      ) : reviewed ? (
        <ClientReview agent={reviewed.agent} ids={ids} />
      ) : (
        <Paged key={filter} entries={ids} size={PAGE_ROWS}>
          {(shown) => <ClientGrid ids={shown} onReview={review} />}
        </Paged>
      )}
    </div>
  );
}
