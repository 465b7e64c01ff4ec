import { Menu, type PredefinedMenuItemOptions } from "@tauri-apps/api/menu";
import { getCurrentWindow } from "@tauri-apps/api/window";
import { usePreferences } from "../app/preferences";
import { t } from "../i18n";
import { isMac } from "../kit/shortcuts";
import { actionsByMenu } from "./actions";
import type { Action } from "./actions/action";
import { isUndo } from "./actions/edit";

/** Installs it now, and again whenever the language changes. */
export function keepNativeMenu() {
  install();
  usePreferences.subscribe((now, before) => now.language !== before.language && install());
}

async function install() {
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
