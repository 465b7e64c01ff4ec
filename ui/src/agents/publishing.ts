import { useState } from "react";
import type { AgentAction, AgentStatus, Failure } from "../host/bindings";
import { asFailure, call } from "../host/call";
import { refetch } from "../host/queries";

export type Attempt = "running" | "done" | Failure;
export type Publishing = ReturnType<typeof usePublishing>;

/** What the agent's button does, if anything can be done. */
export function actionFor({ state }: AgentStatus): AgentAction | null {
  if (state.type === "notPublished" || state.type === "stale") return "publish";
  return state.type === "published" || state.type === "switchedOff" ? "unpublish" : null;
}

// Several agents may share one file, so they are changed one after another.
let queue: Promise<unknown> = Promise.resolve();

export function usePublishing(project: string | null) {
  const [attempts, setAttempts] = useState<Record<string, Attempt>>({});
  const key = ({ id }: AgentStatus) => `${id} ${project}`;
  const note = (agent: AgentStatus, attempt: Attempt) =>
    setAttempts((all) => ({ ...all, [key(agent)]: attempt }));
  const run = (agent: AgentStatus, action: AgentAction) => {
    note(agent, "running");
    queue = queue.then(async () => {
      const outcome = await call("change_agent", { id: agent.id, action, project }).then(
        () => "done" as const,
        asFailure,
      );
      await Promise.all([refetch("agent_statuses"), refetch("plan_agent")]);
      note(agent, outcome);
    });
  };
  return {
    project,
    run,
    attemptOf: (agent: AgentStatus): Attempt | undefined => attempts[key(agent)],
  };
}
