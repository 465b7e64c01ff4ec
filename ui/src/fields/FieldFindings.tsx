import { useRef } from "react";
import { useFindings, useJumpTarget } from "../draft/context";
import type { Field } from "../host/bindings";
import { say } from "../i18n";
import { Notice } from "../kit/display";

/** What is merely not written yet is left to the status bar. */
export function FieldFindings({ field }: { field: Field }) {
  return useFindings(field)
    .filter(({ severity }) => severity !== "incomplete")
    .map(({ severity, phrase }) => (
      <Notice key={say(phrase)} tone={severity === "error" ? "error" : "warn"}>
        {say(phrase)}
      </Notice>
    ));
}

/** For a field that has no one place for the caret: a jump to it shows its findings. */
export function FindingsToJumpTo({ field }: { field: Field }) {
  const place = useRef<HTMLDivElement>(null);
  useJumpTarget(field, () =>
    place.current?.previousElementSibling?.scrollIntoView({ block: "center" }),
  );
  return (
    <>
      <FieldFindings field={field} />
      <div ref={place} hidden />
    </>
  );
}
