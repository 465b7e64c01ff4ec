import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Menu as AriaMenu, MenuItem, MenuTrigger, Popover, Separator } from "react-aria-components";
import { Button } from "./Button";

export type MenuAction = {
  text: string;
  run: () => unknown;
  icon?: LucideIcon;
  hint?: string;
  aside?: string;
  shortcut?: string;
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
};

export type MenuEntry = MenuAction | "separator" | false;

export function ActionContent({ action }: { action: MenuAction }) {
  const { text, icon: Icon, hint, aside, shortcut, checked } = action;
  return (
    <>
      {Icon && <Icon aria-hidden />}
      <div className="grow">
        <div className="clip">{text}</div>
        {hint && <div className="clip muted small">{hint}</div>}
      </div>
      {aside && <span className="clip muted small">{aside}</span>}
      {shortcut && <kbd>{shortcut}</kbd>}
      {checked && <Check aria-hidden />}
    </>
  );
}

function ActionItem({ action, id }: { action: MenuAction; id: string }) {
  const { text, run, danger, disabled } = action;
  return (
    <MenuItem
      id={id}
      className={`menu-item ${danger ? "danger" : ""}`}
      textValue={text}
      isDisabled={disabled}
      onAction={() => run()}
    >
      <ActionContent action={action} />
    </MenuItem>
  );
}

export function MenuList({
  entries,
  label,
  onClose,
}: {
  entries: MenuEntry[];
  label?: string;
  onClose?: () => void;
}) {
  const keyed = entries.map((entry, position) => ({ entry, key: String(position) }));
  return (
    <AriaMenu className="menu" aria-label={label} autoFocus={onClose && "first"} onClose={onClose}>
      {keyed.map(({ entry, key }) =>
        entry === "separator" ? (
          <Separator key={key} />
        ) : (
          entry && <ActionItem key={key} id={key} action={entry} />
        ),
      )}
    </AriaMenu>
  );
}

type Props = { entries: MenuEntry[]; align?: "start" | "end"; children: ReactNode };

/** `children` is the button that opens it. */
export function Menu({ entries, align = "start", children }: Props) {
  return (
    <MenuTrigger>
      {children}
      <Popover className="popover" placement={`bottom ${align}`} offset={4}>
        <MenuList entries={entries} />
      </Popover>
    </MenuTrigger>
  );
}

export function MoreMenu({
  label,
  entries,
  className,
}: {
  label: string;
  entries: MenuEntry[];
  className?: string;
}) {
  return (
    <Menu entries={entries} align="end">
      <Button look="link" icon={Ellipsis} label={label} className={className} />
    </Menu>
  );
}
