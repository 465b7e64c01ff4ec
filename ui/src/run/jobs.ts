// Work on a model, which ends with the component that started it.
import { useEffect, useRef, useState } from "react";
import type { AskStep, Failure, ModelReply } from "../host/bindings";
import { asFailure } from "../host/call";
import { followJob, type Send } from "../host/job";

/** A reply as far as it has come. With neither `reply` nor `failure`, it is still coming. */
export type Answer = { text: string; reply?: ModelReply; failure?: Failure };

export function useJobs() {
  const current = useRef<AbortController>(null);
  const [busy, setBusy] = useState(false);
  useEffect(() => () => current.current?.abort(), []);
  return {
    busy,
    stop: () => current.current?.abort(),
    /** Does nothing while earlier work is under way. */
    async start(work: (signal: AbortSignal) => Promise<unknown>) {
      if (current.current) return;
      current.current = new AbortController();
      setBusy(true);
      try {
        await work(current.current.signal);
      } finally {
        current.current = null;
        setBusy(false);
      }
    },
  };
}

export type Jobs = ReturnType<typeof useJobs>;

export async function runJob<T>(
  signal: AbortSignal,
  send: Send<T>,
  onStep?: (step: AskStep) => void,
): Promise<{ result?: T; failure?: Failure }> {
  return followJob(signal, send, (event) => event.type === "model" && onStep?.(event.step)).then(
    (result) => ({ result }),
    (thrown) => ({ failure: asFailure(thrown) }),
  );
}

export async function streamAnswer(
  signal: AbortSignal,
  send: Send<ModelReply>,
  show: (answer: Answer) => void,
) {
  let text = "";
  show({ text });
  const { result: reply, failure } = await runJob(signal, send, (step) => {
    if (step.type !== "answering") return;
    text += step.text;
    show({ text });
  });
  show({ text: reply?.text ?? text, reply, failure });
}
