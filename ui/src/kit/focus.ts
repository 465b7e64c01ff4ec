/**
 * Runs `focus` once no menu or dialog is open: one that is closing would take the focus back.
 * Returns a way to cancel.
 */
export function afterOverlays(focus: () => void): () => void {
  let timer: ReturnType<typeof setTimeout>;
  const attempt = () => {
    if (document.querySelector(".overlay, .popover:not(.toast)")) timer = setTimeout(attempt, 10);
    else focus();
  };
  timer = setTimeout(attempt);
  return () => clearTimeout(timer);
}

/** When the focused control is removed, no dialog hears the keys. This hands them to the top one. */
export function rescueFocus(event: KeyboardEvent) {
  if (event.target !== document.body) return;
  const dialog = [...document.querySelectorAll<HTMLElement>(".overlay [role=dialog]")].at(-1);
  if (!dialog) return;
  event.stopImmediatePropagation();
  dialog.focus();
  dialog.dispatchEvent(new KeyboardEvent(event.type, event));
}
