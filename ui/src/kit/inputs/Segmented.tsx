import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import type { ChoiceProps } from "./Select";

export function Segmented<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  return (
    <ToggleButtonGroup
      aria-label={label}
      className="segmented"
      selectedKeys={[value]}
      disallowEmptySelection
      onSelectionChange={([key]) => onChange(key as T)}
    >
      {options.map(([value, text]) => (
        <ToggleButton key={value} id={value}>
          {text}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
