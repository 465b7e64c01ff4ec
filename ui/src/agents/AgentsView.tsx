import { t } from "../i18n";
import { Split } from "../kit/Split";
import { ActivityLog } from "./ActivityLog";
import { Endpoint } from "./Endpoint";
import "./agents.css";

export function AgentsView() {
  return (
    <Split side="aside" pane={<aside className="aside" aria-label={t("Connection details")}><Endpoint /></aside>}>
      <div className="page">
        <h1>{t("Agents")}</h1>
        <ActivityLog />
      </div>
    </Split>
  );
}
