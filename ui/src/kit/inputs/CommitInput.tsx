import { useEffect, useState } from "react";
import { create } from "zustand";
import { isComposing, TextInput, type TextProps } from "./TextInput";

/** How many fields hold text that is not in the draft yet. */
export const useUncommitted = create(() => 0);

let committing: unknown;

/** Has the field with the caret hand its text over, which may take a call to the host. */
export async function commitField() {
  if (document.activeElement?.closest("[data-uncommitted]"))
    (document.activeElement as HTMLElement).blur();
  // A commit that failed has said so itself.
  await Promise.allSettled([committing]);
}

/** Text that takes effect when its field is left, so that agents never see half a name. */
export function useCommitOnLeave(value: string, onCommit: (value: string) => unknown) {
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
      if (pending) committing = onCommit(typed);
      setTyped(null);
    },
  };
}

export function CommitInput({
  value,
  onCommit,
  ...rest
}: TextProps & { onCommit: (value: string) => unknown }) {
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
