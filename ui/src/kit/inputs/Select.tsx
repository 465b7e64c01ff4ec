import { ChevronDown } from "lucide-react";

export type ChoiceProps<T> = {
  label: string;
  value: T;
  options: (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
};

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
  className = "",
}: ChoiceProps<T> & { className?: string }) {
  return (
    <span className="select">
      <select
        aria-label={label}
        className={`input ${className}`}
        value={value}
        onChange={(event) => onChange(event.target.value as T)}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}
