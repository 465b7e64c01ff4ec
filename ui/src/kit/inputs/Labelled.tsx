import type { ReactNode } from "react";

/** A caption beside a control that names itself. */
export function Labelled({
  text,
  mono,
  children,
}: {
  text: string;
  mono?: boolean;
  children: ReactNode;
}) {
  return (
    <div className="labelled">
      <span className={mono ? "mono" : ""} title={text} aria-hidden>
        {text}
      </span>
      <div className="stack">{children}</div>
    </div>
  );
}
