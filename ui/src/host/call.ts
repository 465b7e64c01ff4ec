// The one door to the Rust host.
import { invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type { Commands, Failure, HostEvent } from "./bindings";

export type Command = keyof Commands;
export type Args<C extends Command> = Commands[C]["args"];
export type Result<C extends Command> = Commands[C]["result"];

export function call<C extends Command>(name: C, args: Args<C>): Promise<Result<C>> {
  return invoke("call", { name, args });
}

const listeners = new Set<(event: HostEvent) => void>();

/** Resolves once no event can be missed. */
export const listening = listen<HostEvent>("host", ({ payload }) => {
  for (const listener of listeners) listener(payload);
});

export function onHostEvent(listener: (event: HostEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === "object" && thrown !== null && "phrase" in thrown) return thrown as Failure;
  return {
    kind: "failed",
    phrase: { pattern: "{text}", values: [["text", String(thrown)]], cause: null },
  };
}
