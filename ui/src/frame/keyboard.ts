import { shortcutOf } from "../kit/shortcuts";
import { actions } from "./actions";
import { isUndo } from "./actions/edit";

export function onShortcut(event: KeyboardEvent) {
  if (event.isComposing || !(event.ctrlKey || event.metaKey)) return;
  const pressed = shortcutOf(event).replace("Mod+Y", "Mod+Shift+Z");
  const action = actions().find(({ shortcut }) => shortcut === pressed);
  // Text that is not in the draft has the field's own undo; and a dialog keeps its keys.
  const target = event.target as Element;
  if (
    !action ||
    action.isPossible?.() === false ||
    target.closest("[role=dialog]") ||
    (isUndo(action) && target.closest("[data-uncommitted], aside"))
  )
    return;
  event.preventDefault();
  event.stopPropagation();
  action.run();
}
