// What an agent's button would do to its file.
import type { AgentStatus } from "../host/bindings";
import type { Result } from "../host/call";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { FailureNotice, Notice, Section } from "../kit/display";
import { numbered } from "../kit/lists";
import { actionFor } from "./publishing";

const SIGNS = { kept: " ", added: "+", removed: "−" };

export function ConfigChange({ agent, project }: { agent: AgentStatus; project: string | null }) {
  const { id, name, state, caveats } = agent;
  const action = actionFor(agent);
  const { data: plan, error } = useCall(
    "plan_agent",
    { id, action: action ?? "publish", project },
    { enabled: !!action },
  );
  const menuWarning = useCall("menu_warning", { agent: id }).data;
  const titles = {
    publish: t("What publishing to {name} changes", { name }),
    unpublish: t("Published to {name}", { name }),
  };
  return (
    <Section title={action ? titles[action] : name}>
      {"why" in state && (
        <Notice tone={state.type === "broken" ? "error" : "warn"}>{say(state.why)}</Notice>
      )}
      {state.type === "broken" && (
        <p className="muted">
          {t("The file was left untouched. Mend it, then come back to this window.")}
        </p>
      )}
      {action && <FailureNotice failure={error} />}
      {action && (
        <p>
          {t(
            "{name} gets every item of this workspace that is not Hidden. The Client tab of a prompt shows how to call it there.",
            { name },
          )}
        </p>
      )}
      {action === "publish" && plan && <Diff plan={plan} />}
      {action === "unpublish" && (
        <details>
          <summary className="muted">
            {t("What unpublishing from {name} changes", { name })}
          </summary>
          <div className="stack">{plan && <Diff plan={plan} />}</div>
        </details>
      )}
      {menuWarning && <Notice tone="warn">{say(menuWarning)}</Notice>}
      {caveats.map((caveat) => (
        <Notice key={caveat.pattern} tone="plain">
          {say(caveat)}
        </Notice>
      ))}
    </Section>
  );
}

function Diff({ plan }: { plan: Result<"plan_agent"> }) {
  return (
    <>
      <div className="framed config-diff">
        {numbered(plan.hunks.flatMap((hunk) => hunk.lines)).map(
          ({ entry: { kind, text }, index }) => (
            <div key={index} className={`row mono ${kind}`}>
              <span>{SIGNS[kind]}</span>
              <pre>{text}</pre>
            </div>
          ),
        )}
      </div>
      <p className="muted">{t("Everything else in the file stays as it is. A backup is kept.")}</p>
    </>
  );
}
