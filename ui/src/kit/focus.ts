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
