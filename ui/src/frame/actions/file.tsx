import {
  Download,
  FilePlus,
  FolderOpen,
  FolderSync,
  History,
  Settings,
  Share2,
  Upload,
} from "lucide-react";
import { showBackups } from "../../backups/BackupsDialog";
import { sharePage } from "../../clients/share";
import type { Kind } from "../../host/bindings";
import { call } from "../../host/call";
import { t } from "../../i18n";
import { exportFolder, startImport } from "../../importing/exchange";
import { NativeExport } from "../../importing/NativeExport";
import { openDialog } from "../../kit/dialogs";
import { withChosenPath } from "../../kit/files";
import { createItem } from "../../library/operations";
import { KINDS, kindWords } from "../../library/shapes";
import { switchWorkspace } from "../../library/workspace";
import { showSync } from "../../sync/SyncDialog";
import { SettingsDialog } from "../SettingsDialog";
import type { Action } from "./action";

export function fileActions(): Action[] {
  const shortcuts: Partial<Record<Kind, string>> = { prompt: "Mod+N", resource: "Mod+Shift+N" };
  const opening =
    (purpose: "workspace" | "newWorkspace", command: "open_workspace" | "new_workspace") => () =>
      withChosenPath(purpose, (path) => switchWorkspace(() => call(command, { path })));
  return [
    ...KINDS.map(
      (kind): Action => ({
        id: `new-${kind}`,
        text: kindWords(kind).create,
        icon: kindWords(kind).icon,
        shortcut: shortcuts[kind],
        run: () => createItem(kind),
      }),
    ),
    {
      id: "new-workspace",
      text: t("New workspace…"),
      icon: FilePlus,
      run: opening("newWorkspace", "new_workspace"),
    },
    {
      id: "open-workspace",
      text: t("Open a workspace…"),
      icon: FolderOpen,
      shortcut: "Mod+O",
      run: opening("workspace", "open_workspace"),
    },
    {
      id: "import",
      text: t("Import…"),
      icon: Download,
      run: startImport,
    },
    {
      id: "export",
      text: t("Export to a folder…"),
      icon: Upload,
      run: () => withChosenPath("folder", exportFolder),
    },
    {
      id: "export-for",
      text: t("Export as an agent's files…"),
      icon: Upload,
      run: () => openDialog(<NativeExport />),
    },
    { id: "sync", text: t("Sync with a folder…"), icon: FolderSync, run: showSync },
    { id: "backups", text: t("Backups…"), icon: History, run: showBackups },
    { id: "share", text: t("Share as a web page…"), icon: Share2, run: sharePage },
    {
      id: "settings",
      text: t("Settings…"),
      icon: Settings,
      shortcut: "Mod+,",
      run: () => openDialog(<SettingsDialog />),
    },
  ];
}
