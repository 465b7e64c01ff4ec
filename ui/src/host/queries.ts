// Reading from the host, refreshed by the change feed whoever made the change.
import { keepPreviousData, QueryClient, useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { create } from "zustand";
import type { Failure } from "./bindings";
import { type Args, asFailure, type Command, call, onHostEvent, type Result } from "./call";

export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always", gcTime: 10_000 } },
});

type Options = {
  /** The event that outdates the answer. */
  follows?: "changed" | "activity" | "nothing";
  enabled?: boolean;
  /** Show the last answer while the one for new arguments is on its way. */
  keep?: boolean;
};

export function useCall<C extends Command>(name: C, args: Args<C>, options: Options = {}) {
  const { follows = "changed", enabled, keep } = options;
  return useQuery<Result<C>, Failure>({
    queryKey: [follows, name, args],
    queryFn: () => call(name, args),
    placeholderData: keep ? keepPreviousData : undefined,
    enabled,
  });
}

/** Has the answer ready for a `useCall` that follows changes, so that its first drawing has it. */
export function prefetch<C extends Command>(name: C, args: Args<C>): Promise<void> {
  return queries.prefetchQuery({
    queryKey: ["changed", name, args],
    queryFn: () => call(name, args),
  });
}

export function refetch(name: Command): Promise<void> {
  return queries.invalidateQueries({ predicate: (query) => query.queryKey[1] === name });
}

// Agents' settings change behind the window's back, and no feed tells of that.
addEventListener(
  "focus",
  () => void Promise.all([refetch("agent_statuses"), refetch("plan_agent")]),
);

/** Rises with each change to the workspace or to a linked file. */
export const useFeedVersion = create(() => 0);

onHostEvent((event) => {
  if (event.type === "model") return;
  // A burst of changes must not keep cancelling the fetch that would show them.
  const refresh = () =>
    queries.invalidateQueries({ queryKey: [event.type] }, { cancelRefetch: false });
  if (queries.isFetching({ queryKey: [event.type] })) refresh().then(refresh);
  else refresh();
  if (event.type === "changed") useFeedVersion.setState((version) => version + 1, true);
});

export type Answer<C extends Command> = { args: Args<C>; result?: Result<C>; failure?: Failure };

/**
 * Calls again whenever the memoised `args` change, one call at a time, skipping those that were
 * outdated while waiting. For arguments that change with every keystroke and are too large to key
 * a cache by.
 */
export function useLatest<C extends Command>(name: C, args: Args<C> | null): Answer<C> | undefined {
  const [answer, setAnswer] = useState<Answer<C>>();
  const queue = useRef({ next: args, busy: false }).current;
  useEffect(() => {
    queue.next = args;
    if (queue.busy) return;
    queue.busy = true;
    (async () => {
      for (let args = queue.next; args; args = queue.next) {
        queue.next = null;
        const outcome = await call(name, args).then(
          (result) => ({ result }),
          (thrown) => ({ failure: asFailure(thrown) }),
        );
        setAnswer({ args, ...outcome });
      }
      queue.busy = false;
    })();
  }, [name, args, queue]);
  return answer;
}
