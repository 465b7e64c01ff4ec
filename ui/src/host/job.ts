// A command that lasts: the host reports on it by its id, and stops it when asked.
import type { HostEvent } from "./bindings";
import { call, onHostEvent } from "./call";

export type Send<T> = (job: string) => Promise<T>;

export async function followJob<T>(
  signal: AbortSignal,
  send: Send<T>,
  onEvent: (event: HostEvent) => void,
): Promise<T> {
  const job = crypto.randomUUID();
  const stop = () => call("stop_job", { job });
  const unlisten = onHostEvent((event) => {
    if ("job" in event && event.job === job) onEvent(event);
  });
  signal.addEventListener("abort", stop);
  try {
    if (signal.aborted) await stop();
    return await send(job);
  } finally {
    signal.removeEventListener("abort", stop);
    unlisten();
  }
}
