import { ChevronDown } from "lucide-react";
import {
  type ComponentProps,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import {
  Button,
  ComboBox,
  Input,
  ListBox,
  ListBoxItem,
  Popover,
  ToggleButton,
  ToggleButtonGroup,
} from "react-aria-components";
import { create } from "zustand";

type Common = { label: string; value: string; className?: string };
type TextProps = Common & Omit<ComponentProps<"input">, "value" | "onChange">;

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

/** How many fields hold text that is not in the draft yet. */
export const useUncommitted = create(() => 0);

/** Text that takes effect when its field is left, so that agents never see half a name. */
export function useCommitOnLeave(value: string, onCommit: (value: string) => void) {
  const [typed, setTyped] = useState<string | null>(null);
  const pending = typed !== null && typed !== value;
  useEffect(() => {
    if (!pending) return;
    useUncommitted.setState((count) => count + 1, true);
    return () => useUncommitted.setState((count) => count - 1, true);
  }, [pending]);
  return {
    text: typed ?? value,
    type: setTyped,
    cancel: () => setTyped(null),
    commit: () => {
      if (pending) onCommit(typed);
      setTyped(null);
    },
  };
}

export function CommitInput({
  value,
  onCommit,
  ...rest
}: TextProps & { onCommit: (value: string) => void }) {
  const field = useCommitOnLeave(value, (text) => onCommit(text.trim()));
  return (
    <TextInput
      {...rest}
      value={field.text}
      data-uncommitted={field.text !== value || undefined}
      onChange={field.type}
      onBlur={field.commit}
      onKeyDown={(event) => {
        if (isComposing(event)) return;
        if (event.key === "Enter") field.commit();
        if (event.key === "Escape") field.cancel();
      }}
    />
  );
}

/** WebKit sends the key that ends a composition after it has ended, but still marks it 229. */
export function isComposing(event: { nativeEvent: KeyboardEvent }): boolean {
  return event.nativeEvent.isComposing || event.nativeEvent.keyCode === 229;
}

type AreaProps = Common & {
  placeholder?: string;
  rows?: number;
  autoFocus?: boolean;
  onChange: (value: string) => void;
};

/** Grows with its text. */
export function TextArea({ label, className = "", rows = 1, onChange, ...rest }: AreaProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  const fit = () => {
    if (!area.current) return;
    area.current.style.height = "auto";
    if (area.current.value) area.current.style.height = `${area.current.scrollHeight + 2}px`;
  };
  useLayoutEffect(fit);
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(fit));
    if (area.current?.parentElement) observer.observe(area.current.parentElement);
    return () => observer.disconnect();
  });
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

type ChoiceProps<T> = {
  label: string;
  value: T;
  options: (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
  className?: string;
};

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
  className = "",
}: ChoiceProps<T>) {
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

type SuggestProps = Common & {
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

export function Checkbox({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}) {
  return (
    <label className="row">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}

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
