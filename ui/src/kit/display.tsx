import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Failure } from "../host/bindings";
import { ago, dateTime, say, t } from "../i18n";
import { numbered } from "./lists";

export type Tone = "accent" | "logic" | "live" | "warn" | "error" | "plain";

export function Badge({
  tone = "plain",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}) {
  return (
    <span className={`badge tone-${tone}`} title={title}>
      <span className="clip">{children}</span>
    </span>
  );
}

export function Dot({ tone }: { tone: Tone }) {
  return <span className={`dot tone-${tone}`} />;
}

const NOTICE_ICONS: Partial<Record<Tone, LucideIcon>> = {
  error: CircleAlert,
  warn: TriangleAlert,
  live: CircleCheck,
};

export function Notice({
  tone,
  actions,
  children,
}: {
  tone: Tone;
  actions?: ReactNode;
  children: ReactNode;
}) {
  const Icon = NOTICE_ICONS[tone] ?? Info;
  return (
    <div className={`notice tone-${tone}`} role={tone === "error" ? "alert" : "status"}>
      <Icon aria-hidden />
      <div className="grow selectable">{children}</div>
      {actions}
    </div>
  );
}

export function FailureNotice({ failure }: { failure?: Failure | null }) {
  return failure && <Notice tone="error">{say(failure.phrase)}</Notice>;
}

type SectionProps = { title: string; hint?: string; actions?: ReactNode; children: ReactNode };

export function Section({ title, hint, actions, children }: SectionProps) {
  return (
    <section className="section stack" aria-label={title}>
      <header className="row">
        <h2>{title}</h2>
        <span className="grow clip muted small">{hint}</span>
        {actions}
      </header>
      {children}
    </section>
  );
}

type EmptyProps = { icon: LucideIcon; title: string; text: string; children?: ReactNode };

export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <h2>{title}</h2>
      <p className="selectable">{text}</p>
      <div className="row wrap">{children}</div>
    </div>
  );
}

/** Shows nothing at first: most waits are over before they could be read. */
export function Loading() {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSlow, 300, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    slow && (
      <p className="muted padded" role="status">
        {t("Loading…")}
      </p>
    )
  );
}

type RunsProps = { runs: [marked: boolean, text: string][]; Mark?: "mark" | "del" | "ins" };

export function Runs({ runs, Mark = "mark" }: RunsProps) {
  return numbered(runs).map(({ entry: [marked, text], index }) =>
    marked ? <Mark key={index}>{text}</Mark> : text,
  );
}

export function Ago({ seconds }: { seconds: number }) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return <time title={dateTime(seconds)}>{ago(seconds, Date.now())}</time>;
}
