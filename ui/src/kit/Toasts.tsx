import { CircleAlert, X } from "lucide-react";
import { create } from "zustand";
import { asFailure } from "../host/call";
import { say, t } from "../i18n";
import { Button } from "./Button";

type Toast = { text: string; failed?: boolean; action?: { text: string; run: () => unknown } };

const SHOWN_MS = 7000;
const useToasts = create<Toast[]>(() => []);

function dismiss(toast: Toast) {
  useToasts.setState((toasts) => toasts.filter((other) => other !== toast), true);
}

/** A failure stays until it is dismissed, or three newer notices push it out. */
export function toast(shown: Toast) {
  useToasts.setState(
    (toasts) => [...toasts.filter(({ text }) => text !== shown.text).slice(-2), shown],
    true,
  );
  if (!shown.failed) setTimeout(dismiss, SHOWN_MS, shown);
}

export function reportFailure(thrown: unknown) {
  toast({ text: say(asFailure(thrown).phrase), failed: true });
}

export async function copy(text: string) {
  await navigator.clipboard.writeText(text);
  toast({ text: t("Copied") });
}

export function Toasts() {
  return (
    <div className="toasts stack" role="status" data-react-aria-top-layer="true">
      {useToasts().map((shown) => (
        <div key={shown.text} className="toast popover row">
          {shown.failed && <CircleAlert className="tone-error toned" aria-hidden />}
          <span className="grow selectable">{shown.text}</span>
          {shown.action && (
            <Button
              onPress={() => {
                dismiss(shown);
                shown.action?.run();
              }}
            >
              {shown.action.text}
            </Button>
          )}
          <Button look="quiet" icon={X} label={t("Dismiss")} onPress={() => dismiss(shown)} />
        </div>
      ))}
    </div>
  );
}
