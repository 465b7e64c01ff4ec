import { useEffect, useLayoutEffect, useRef } from "react";
import type { FieldProps } from "./TextInput";

type AreaProps = FieldProps & {
  placeholder?: string;
  rows?: number;
  autoFocus?: boolean;
  onChange: (value: string) => void;
};

function fit(area: HTMLTextAreaElement | null) {
  if (!area) return;
  area.style.height = "auto";
  if (area.value) area.style.height = `${area.scrollHeight + 2}px`;
}

/** Grows with its text. */
export function TextArea({ label, className = "", rows = 1, onChange, ...rest }: AreaProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => fit(area.current), [rest.value]);
  useEffect(() => {
    const end = area.current?.value.length ?? 0;
    if (rest.autoFocus) area.current?.setSelectionRange(end, end);
  }, [rest.autoFocus]);
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(area.current)));
    if (area.current?.parentElement) observer.observe(area.current.parentElement);
    return () => observer.disconnect();
  }, []);
  return (
    <textarea
      {...rest}
      ref={area}
      rows={rows}
      aria-label={label}
      className={`input ${className}`}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
