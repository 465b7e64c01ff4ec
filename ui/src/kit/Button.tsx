import type { LucideIcon } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";

type Props = Omit<ButtonProps, "children" | "className"> & {
  look?: "plain" | "primary" | "danger" | "quiet" | "link" | "tinted";
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  className?: string;
  children?: ReactNode;
  ref?: Ref<HTMLButtonElement>;
};

export function Button({
  look = "plain",
  icon: Icon,
  label,
  className = "",
  children,
  isPending,
  ...rest
}: Props) {
  return (
    <AriaButton
      {...rest}
      {...(isPending && { type: "button", onPress: undefined })}
      aria-label={label}
      className={`button ${look} ${children ? "" : "icon"} ${className}`}
      render={(props) => <button {...props} title={label} aria-busy={isPending} />}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}
