import type { Activity, AgentStatus } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { ago, plural, say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge, FailureNotice, type Tone } from "../kit/display";
import { type Attempt, actionFor, type Publishing } from "./publishing";

type Props = {
  agent: AgentStatus;
  publishing: Publishing;
  selected: boolean;
  onSelect: () => void;
};

export function AgentRow({ agent, publishing, selected, onSelect }: Props) {
  const activity = useCall("activity", {}, { follows: "activity" }).data;
  const [action, attempt] = [actionFor(agent), publishing.attemptOf(agent)];
  const [text, tone] = standing(agent, attempt, activity);
  const verb =
    action === "unpublish"
      ? t("Unpublish")
      : agent.state.type === "stale"
        ? t("Mend")
        : t("Publish");
  return (
    <li aria-current={selected} aria-label={agent.name}>
      <div className="row">
        <button type="button" className="row grow agent" onClick={onSelect}>
          <span className="stack">
            <b className="strong clip">{agent.name}</b>
            <code className="muted clip" title={agent.path ?? ""}>
              {agent.shortPath}
            </code>
          </span>
          <span className="row grow">
            <Badge tone={tone} title={text}>
              {text}
            </Badge>
          </span>
        </button>
        <div className="row end agent-action">
          {action ? (
            <Button
              look={action === "publish" ? "plain" : "quiet"}
              isPending={attempt === "running"}
              onPress={() => publishing.run(agent, action)}
            >
              {verb}
            </Button>
          ) : (
            agent.path && (
              <Button
                onPress={() =>
                  call("open_agent_config", { id: agent.id, project: publishing.project })
                }
              >
                {t("Open file")}
              </Button>
            )
          )}
        </div>
      </div>
      {typeof attempt === "object" && <FailureNotice failure={attempt} />}
    </li>
  );
}

function standing(
  { name, state, needsRestart }: AgentStatus,
  attempt?: Attempt,
  activity?: Activity,
): [string, Tone] {
  if (attempt === "running") return [t("Working…"), "plain"];
  if (state.type === "notPublished") return [t("Not published"), "plain"];
  if (state.type === "switchedOff") return [t("Switched off in the agent"), "warn"];
  if (state.type !== "published")
    return [
      say(state.why),
      ({ stale: "warn", taken: "warn", broken: "error", unavailable: "plain" } as const)[
        state.type
      ],
    ];

  const clients = activity?.clients.filter(({ agent }) => agent === name) ?? [];
  if (clients.length === 0) {
    return attempt === "done" && needsRestart
      ? [t("Published · restart it to connect"), "warn"]
      : [t("Published · not running now"), "accent"];
  }
  const fetched = activity?.events.find(
    ({ agent, revision }) => agent === name && revision !== null,
  );
  const watching = clients.flatMap((client) => client.watching).length;
  const detail = fetched
    ? t("fetched {when}", { when: ago(fetched.at, Date.now()) })
    : watching > 0 && plural(watching, "{count} subscription", "{count} subscriptions");
  return [[t("Connected"), detail].filter(Boolean).join(" · "), "live"];
}
