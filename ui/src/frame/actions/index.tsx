// The one table of actions, behind the palette, the shortcuts and the native menus.
import { Search } from "lucide-react";
import { t } from "../../i18n";
import { openDialog } from "../../kit/dialogs";
import { Palette } from "../Palette";
import type { Action } from "./action";
import { editActions } from "./edit";
import { fileActions } from "./file";
import { viewActions } from "./view";

export function actionsByMenu() {
  const palette: Action = {
    id: "palette",
    text: t("Search or run a command"),
    icon: Search,
    shortcut: "Mod+K",
    run: () => openDialog(<Palette actions={actions().filter(({ id }) => id !== "palette")} />),
  };
  return { file: fileActions(), edit: editActions(), view: [palette, ...viewActions()] };
}

export function actions(): Action[] {
  return Object.values(actionsByMenu()).flat();
}

export function action(id: string): Action {
  return actions().find((action) => action.id === id) as Action;
}
