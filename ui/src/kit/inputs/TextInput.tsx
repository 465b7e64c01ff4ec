import type { ComponentProps } from "react";

export type FieldProps = { label: string; value: string; className?: string };
export type TextProps = FieldProps & Omit<ComponentProps<"input">, "value" | "onChange">;

export function TextInput({
  label,
  className = "",
  onChange,
  ...rest
}: TextProps & { onChange: (value: string) => void }) {
  return (
    <input
      {...rest}
      aria-label={label}
      className={`input ${className}`}
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

/** WebKit sends the key that ends a composition after it has ended, but still marks it 229. */
export function isComposing(event: { nativeEvent: KeyboardEvent }): boolean {
  return event.nativeEvent.isComposing || event.nativeEvent.keyCode === 229;
}

export function isEnter(event: { nativeEvent: KeyboardEvent }): boolean {
  return event.nativeEvent.key === "Enter" && !isComposing(event);
}
