// Work that lasts more than a moment gets a dialog, above any other, with a way to cancel it.
import { Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { create } from "zustand";
import type { Headway } from "../host/bindings";
import { asFailure } from "../host/call";
import { followJob, type Send } from "../host/job";
import { locale, say, t } from "../i18n";
import { Button } from "./Button";
import { toast } from "./Toasts";

type Options = {
  title: string;
  /** Says what is left after a cancel. */
  cancelled?: string;
  /** Cancels it too. */
  signal?: AbortSignal;
};
type Work = { title: string; stop: AbortController; headway?: Headway; isSlow?: boolean };

const MOMENT_MS = 400;
const useWorks = create<Work[]>(() => []);

/** Gives `undefined` if it was cancelled. */
export async function withProgress<T>({ title, cancelled, signal }: Options, send: Send<T>) {
  const stop = new AbortController();
  const update = (change: Partial<Work>) =>
    useWorks.setState(
      (works) => works.map((work) => (work.stop === stop ? { ...work, ...change } : work)),
      true,
    );
  signal?.addEventListener("abort", () => stop.abort());
  stop.signal.addEventListener("abort", () => update({ title: t("Cancelling…") }));
  useWorks.setState((works) => [...works, { title, stop }], true);
  const timer = setTimeout(update, MOMENT_MS, { isSlow: true });
  try {
    return await followJob(stop.signal, send, (event) => {
      if (event.type === "progress") update({ headway: event.headway });
    });
  } catch (thrown) {
    if (asFailure(thrown).kind !== "cancelled") throw thrown;
    if (cancelled) toast({ text: cancelled });
  } finally {
    clearTimeout(timer);
    useWorks.setState((works) => works.filter((work) => work.stop !== stop), true);
  }
}

export function ProgressHost() {
  const work = useWorks((works) => works.find(({ isSlow }) => isSlow));
  if (!work) return null;
  const { title, stop, headway } = work;
  const cancel = () => stop.abort();
  return (
    <ModalOverlay className="overlay" isOpen onOpenChange={cancel}>
      <Modal className="modal progress">
        <Dialog className="dialog stack">
          <Heading slot="title">{title}</Heading>
          <progress
            aria-label={title}
            max={headway?.total || undefined}
            value={headway?.total ? headway.done : undefined}
          />
          <div className="row">
            <span className="grow muted">{headway && say(headway.stage)}</span>
            <span className="muted progress-count">{headway && count(headway)}</span>
            <Button isPending={stop.signal.aborted} onPress={cancel}>
              {t("Cancel")}
            </Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

function count({ done, total }: Headway) {
  if (total) return t("{done} of {total}", { done: Math.min(done, total), total });
  return done > 0 && done.toLocaleString(locale());
}
