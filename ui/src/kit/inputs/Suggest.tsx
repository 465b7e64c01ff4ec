import { ChevronDown } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { Button, ComboBox, Input, ListBox, ListBoxItem, Popover } from "react-aria-components";
import { type FieldProps, isEnter } from "./TextInput";

type SuggestProps = FieldProps & {
  suggestions: string[];
  placeholder?: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
  onPick?: (value: string) => void;
  /** With these, the text takes effect on Enter or when the field is left. */
  onCommit?: () => void;
  isUncommitted?: boolean;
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
  onCommit,
  isUncommitted,
  autoFocus,
}: SuggestProps) {
  // The combo box closes its list only when its selection changes.
  const [picked, setPicked] = useState<string | null>(null);
  const takeTyped = (event: KeyboardEvent<HTMLInputElement>) => {
    const input = event.currentTarget;
    if (!isEnter(event) || input.hasAttribute("aria-activedescendant")) return;
    onCommit?.();
    // While its list is open, a combo box takes Enter only to close it, even with nothing picked.
    if (input.ariaExpanded === "true")
      input.form?.querySelector<HTMLElement>("[type=submit]")?.click();
  };
  return (
    <ComboBox
      aria-label={label}
      className="select"
      allowsCustomValue
      items={suggestions.map((id) => ({ id }))}
      inputValue={value}
      onInputChange={(typed) => {
        setPicked(null);
        onChange(typed);
      }}
      selectedKey={picked}
      onSelectionChange={(key) => {
        setPicked(key === null ? null : String(key));
        // Leaving the field selects the same again.
        if (key !== null && (key !== picked || key !== value)) onPick(String(key));
      }}
      onBlur={onCommit}
      autoFocus={autoFocus}
    >
      <Input
        className={`input ${className}`}
        placeholder={placeholder}
        data-uncommitted={isUncommitted || undefined}
        onKeyDown={takeTyped}
        onFocus={(event) => autoFocus && event.target.select()}
      />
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
