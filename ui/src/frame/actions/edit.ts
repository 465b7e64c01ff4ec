import { Copy, Pause, Redo2, Send, Trash2, Undo2 } from "lucide-react";
import { openDraft } from "../../draft/drafts";
import { askToRelease } from "../../history/ReleaseDialog";
import { t } from "../../i18n";
import { duplicate, setMode, trash } from "../../library/operations";
import { type Action, onItem } from "./action";

export const isUndo = ({ id }: Action) => id === "undo" || id === "redo";

export function editActions(): Action[] {
  return [
    {
      id: "undo",
      text: t("Undo"),
      icon: Undo2,
      shortcut: "Mod+Z",
      ...onItem(({ id }) => openDraft(id)?.undo()),
    },
    {
      id: "redo",
      text: t("Redo"),
      icon: Redo2,
      shortcut: "Mod+Shift+Z",
      ...onItem(({ id }) => openDraft(id)?.redo()),
    },
    {
      id: "duplicate",
      text: t("Duplicate the item"),
      icon: Copy,
      shortcut: "Mod+D",
      ...onItem((item) => duplicate([item])),
    },
    {
      id: "hold",
      text: t("Hold the item"),
      icon: Pause,
      ...onItem(
        (item) => setMode([item], "held"),
        ({ mode }) => mode !== "held",
      ),
    },
    {
      id: "release",
      text: t("Release…"),
      icon: Send,
      ...onItem(
        ({ id }) => askToRelease(id),
        ({ mode }) => mode === "held",
      ),
    },
    {
      id: "trash",
      text: t("Move the item to the trash"),
      icon: Trash2,
      ...onItem((item) => trash([item])),
    },
  ];
}
