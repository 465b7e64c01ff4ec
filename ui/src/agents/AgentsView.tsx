import { Send } from "lucide-react";
import { useState } from "react";
import { Split } from "../app/Split";
import type { AgentStatus } from "../host/bindings";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { FailureNotice, Loading, Notice, Section } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { Segmented } from "../kit/inputs";
import { ActivityLog } from "./ActivityLog";
import { AgentRow } from "./AgentRow";
import { ConfigChange } from "./ConfigChange";
import { Endpoint, OtherClients } from "./Endpoint";
import { actionFor, usePublishing } from "./publishing";
import "./agents.css";

export function AgentsView() {
  const [project, setProject] = useState<string | null>(null);
  const [picked, setPicked] = useState<string>();
  const [showAll, setShowAll] = useState(false);
  const { data: agents, error } = useCall("agent_statuses", { project }, { keep: true });
  const warnings = useCall("paging_warnings", {}, { follows: "nothing" }).data;
  const publishing = usePublishing(project);

  const isHere = ({ found, state }: AgentStatus) =>
    found || !["notPublished", "unavailable"].includes(state.type);
  const [here, elsewhere] = [
    agents?.filter(isHere) ?? [],
    agents?.filter((agent) => !isHere(agent)) ?? [],
  ];
  const waiting = here.filter((agent) => actionFor(agent) === "publish");
  const selected = agents?.find(({ id }) => id === picked) ?? waiting[0] ?? here[0];
  const list = (agents: AgentStatus[]) => (
    <ul className="framed divided agents">
      {agents.map((agent) => (
        <AgentRow
          key={agent.id}
          agent={agent}
          publishing={publishing}
          selected={agent === selected}
          onSelect={() => setPicked(agent.id)}
        />
      ))}
    </ul>
  );
  const pane = (
    <aside className="aside" aria-label={t("Connection details")}>
      {selected && <ConfigChange agent={selected} project={project} />}
      <Endpoint />
      <OtherClients />
    </aside>
  );
  return (
    <Split side="aside" pane={pane}>
      <div className="page">
        <header className="stack">
          <div className="row wrap">
            <h1 className="grow">{t("Agents")}</h1>
            <Segmented
              label={t("Whose settings")}
              value={project ? "project" : "user"}
              options={[
                ["user", t("For me")],
                ["project", t("For a project folder")],
              ]}
              onChange={(scope) =>
                scope === "user" ? setProject(null) : withChosenPath("folder", setProject)
              }
            />
            <Button
              look="primary"
              icon={Send}
              isDisabled={waiting.length === 0}
              onPress={() => waiting.map((agent) => publishing.run(agent, "publish"))}
            >
              {t("Publish to all found")}
            </Button>
          </div>
          <p className="muted">
            {t(
              "Published agents start the server themselves, so they keep working when this window is closed.",
            )}
          </p>
        </header>
        {warnings?.map((warning) => (
          <Notice key={say(warning)} tone="warn">
            {say(warning)}
          </Notice>
        ))}
        <FailureNotice failure={error} />
        {!agents && !error && <Loading />}
        {agents && (
          <Section
            title={t("Found on this computer")}
            hint={project ?? ""}
            actions={
              elsewhere.length > 0 && (
                <Button look="link" onPress={() => setShowAll(!showAll)}>
                  {showAll
                    ? t("Hide the others")
                    : t("Show {count} others", { count: elsewhere.length })}
                </Button>
              )
            }
          >
            {here.length > 0 ? (
              list(here)
            ) : (
              <p className="muted">
                {t(
                  "No agent was found. Install one, publish to one of the others anyway, or copy a config from the right.",
                )}
              </p>
            )}
          </Section>
        )}
        {showAll && elsewhere.length > 0 && (
          <Section title={t("Not found")}>{list(elsewhere)}</Section>
        )}
        <ActivityLog />
      </div>
    </Split>
  );
}
