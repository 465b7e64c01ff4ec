// Shortcuts and the native menus, both made from the table of actions.
import { Menu, type PredefinedMenuItemOptions } from "@tauri-apps/api/menu";
import { getCurrentWindow } from "@tauri-apps/api/window";
import { t } from "../i18n";
import { actions, actionsByMenu } from "./actions";
import type { Action } from "./actions/action";
import { isMac, shortcutOf } from "./shortcuts";

const isUndo = ({ id }: Action) => id === "undo" || id === "redo";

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

export async function installNativeMenu() {
  const { file, edit, view } = actionsByMenu();
  const entries = (actions: Action[]) =>
    actions.map((action) => ({
      text: action.text,
      // A native accelerator would take Undo away from every text field.
      accelerator: isUndo(action) ? undefined : action.shortcut?.replace("Mod", "CmdOrCtrl"),
      action: () => void action.run(),
    }));
  const standard = (item: PredefinedMenuItemOptions["item"], text?: string) => ({ item, text });
  const clipboard = [
    standard("Separator"),
    standard("Cut", t("Cut")),
    standard("Copy", t("Copy")),
    standard("Paste", t("Paste")),
    standard("SelectAll", t("Select all")),
  ];
  // Closing the window, unlike the system's own Quit, saves what is typed first.
  const quit = {
    text: t("Quit"),
    accelerator: "CmdOrCtrl+Q",
    action: () => void getCurrentWindow().close(),
  };
  const menu = await Menu.new({
    items: [
      ...(isMac
        ? [
            {
              text: "Cuebook",
              items: [
                standard("Hide", t("Hide Cuebook")),
                standard("HideOthers", t("Hide others")),
                standard("Separator"),
                quit,
              ],
            },
          ]
        : []),
      {
        text: t("File"),
        items: [...entries(file), ...(isMac ? [] : [standard("Separator"), quit])],
      },
      { text: t("Edit"), items: [...entries(edit), ...clipboard] },
      { text: t("View"), items: entries(view) },
    ],
  });
  await menu.setAsAppMenu();
}
