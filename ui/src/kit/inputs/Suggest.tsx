import { ChevronDown } from "lucide-react";
import { Button, ComboBox, Input, ListBox, ListBoxItem, Popover } from "react-aria-components";
import type { FieldProps } from "./TextInput";

type SuggestProps = FieldProps & {
  suggestions: string[];
  placeholder?: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
  onPick?: (value: string) => void;
  onBlur?: () => void;
};

/** Free text, with a list to pick from. */
export function Suggest({
  label,
  value,
  suggestions,
  placeholder,
  className = "",
  onChange,
  onPick = onChange,
  onBlur,
  autoFocus,
}: SuggestProps) {
  return (
    <ComboBox
      aria-label={label}
      className="select"
      allowsCustomValue
      items={suggestions.map((id) => ({ id }))}
      inputValue={value}
      onInputChange={onChange}
      selectedKey={null}
      onSelectionChange={(key) => key !== null && onPick(String(key))}
      onBlur={onBlur}
      autoFocus={autoFocus}
    >
      <Input className={`input ${className}`} placeholder={placeholder} />
      {suggestions.length > 0 && (
        <Button>
          <ChevronDown aria-hidden />
        </Button>
      )}
      <Popover className="popover" placement="bottom start" maxHeight={280}>
        <ListBox<{ id: string }> className="menu">
          {({ id }) => (
            <ListBoxItem className="menu-item" textValue={id}>
              <span className="clip">{id}</span>
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
