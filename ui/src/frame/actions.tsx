// The one table of actions, behind the palette, the shortcuts and the native menus.
import {
  Code,
  Copy,
  Download,
  FilePlus,
  FolderOpen,
  FolderSync,
  Grid3x3,
  History,
  LibraryBig,
  ListChecks,
  type LucideIcon,
  Pause,
  Plug,
  Redo2,
  ScanEye,
  Search,
  Send,
  Settings,
  Share2,
  SunMoon,
  Trash2,
  TriangleAlert,
  Undo2,
  Upload,
} from "lucide-react";
import { showItem, showView, useNavigation } from "../app/navigation";
import { prefer, usePreferences } from "../app/preferences";
import { switchWorkspace } from "../app/workspace";
import { showBackups } from "../backups/BackupsDialog";
import { sharePage } from "../clients/share";
import { openDraft } from "../draft/drafts";
import { askToRelease } from "../history/ReleaseDialog";
import type { ItemSummary, Kind } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { exportFolder, startImport } from "../importing/exchange";
import { NativeExport } from "../importing/NativeExport";
import { openDialog } from "../kit/dialogs";
import { withChosenPath } from "../kit/files";
import { useItems } from "../library/items";
import { createItem, duplicate, setMode, trash } from "../library/operations";
import { KINDS, kindWords } from "../library/shapes";
import { showSync } from "../sync/SyncDialog";
import { Palette } from "./Palette";
import { SettingsDialog } from "./SettingsDialog";

export type Action = {
  id: string;
  menu: "file" | "edit" | "view";
  text: string;
  icon: LucideIcon;
  shortcut?: string;
  /** It acts on the open item, and does nothing without one that passes. */
  needs?: (item: ItemSummary) => boolean;
  run: () => unknown;
};

export function openItem(): ItemSummary | undefined {
  const { view, item } = useNavigation.getState();
  return view === "library" ? useItems.getState().byId.get(item ?? "") : undefined;
}

function onItem(run: (item: ItemSummary) => unknown, needs = (_: ItemSummary) => true) {
  return {
    needs,
    run: () => {
      const item = openItem();
      return item && needs(item) && run(item);
    },
  };
}

export function actions(): Action[] {
  const shortcuts: Partial<Record<Kind, string>> = { prompt: "Mod+N", resource: "Mod+Shift+N" };
  const opening =
    (purpose: "workspace" | "newWorkspace", command: "open_workspace" | "new_workspace") => () =>
      withChosenPath(purpose, (path) => switchWorkspace(() => call(command, { path })));
  return [
    ...KINDS.map(
      (kind): Action => ({
        id: `new-${kind}`,
        menu: "file",
        text: kindWords(kind).create,
        icon: kindWords(kind).icon,
        shortcut: shortcuts[kind],
        run: () => createItem(kind),
      }),
    ),
    {
      id: "new-workspace",
      menu: "file",
      text: t("New workspace…"),
      icon: FilePlus,
      run: opening("newWorkspace", "new_workspace"),
    },
    {
      id: "open-workspace",
      menu: "file",
      text: t("Open a workspace…"),
      icon: FolderOpen,
      shortcut: "Mod+O",
      run: opening("workspace", "open_workspace"),
    },
    {
      id: "import",
      menu: "file",
      text: t("Import…"),
      icon: Download,
      run: startImport,
    },
    {
      id: "export",
      menu: "file",
      text: t("Export to a folder…"),
      icon: Upload,
      run: () => withChosenPath("folder", exportFolder),
    },
    {
      id: "export-for",
      menu: "file",
      text: t("Export as an agent's files…"),
      icon: Upload,
      run: () => openDialog(<NativeExport />),
    },
    { id: "sync", menu: "file", text: t("Sync with a folder…"), icon: FolderSync, run: showSync },
    { id: "backups", menu: "file", text: t("Backups…"), icon: History, run: showBackups },
    { id: "share", menu: "file", text: t("Share as a web page…"), icon: Share2, run: sharePage },
    {
      id: "settings",
      menu: "file",
      text: t("Settings…"),
      icon: Settings,
      shortcut: "Mod+,",
      run: () => openDialog(<SettingsDialog />),
    },
    {
      id: "undo",
      menu: "edit",
      text: t("Undo"),
      icon: Undo2,
      shortcut: "Mod+Z",
      ...onItem(({ id }) => openDraft(id)?.undo()),
    },
    {
      id: "redo",
      menu: "edit",
      text: t("Redo"),
      icon: Redo2,
      shortcut: "Mod+Shift+Z",
      ...onItem(({ id }) => openDraft(id)?.redo()),
    },
    {
      id: "duplicate",
      menu: "edit",
      text: t("Duplicate the item"),
      icon: Copy,
      shortcut: "Mod+D",
      ...onItem((item) => duplicate([item])),
    },
    {
      id: "hold",
      menu: "edit",
      text: t("Hold the item"),
      icon: Pause,
      ...onItem(
        (item) => setMode([item], "held"),
        ({ mode }) => mode !== "held",
      ),
    },
    {
      id: "release",
      menu: "edit",
      text: t("Release…"),
      icon: Send,
      ...onItem(
        ({ id }) => askToRelease(id),
        ({ mode }) => mode === "held",
      ),
    },
    {
      id: "trash",
      menu: "edit",
      text: t("Move the item to the trash"),
      icon: Trash2,
      ...onItem((item) => trash([item])),
    },
    {
      id: "palette",
      menu: "view",
      text: t("Search or run a command"),
      icon: Search,
      shortcut: "Mod+K",
      run: () => openDialog(<Palette actions={actions()} />),
    },
    {
      id: "library",
      menu: "view",
      text: t("Library"),
      icon: LibraryBig,
      shortcut: "Mod+1",
      run: showLibrary,
    },
    {
      id: "agents",
      menu: "view",
      text: t("Agents"),
      icon: Plug,
      shortcut: "Mod+2",
      run: () => showView("agents"),
    },
    {
      id: "model",
      menu: "view",
      text: t("Model's view"),
      icon: ScanEye,
      shortcut: "Mod+3",
      run: () => showView("model"),
    },
    {
      id: "problems",
      menu: "view",
      text: t("Problems"),
      icon: TriangleAlert,
      shortcut: "Mod+4",
      run: () => showView("problems"),
    },
    {
      id: "checks",
      menu: "view",
      text: t("Show the item's checks"),
      icon: ListChecks,
      ...onItem(({ id }) => showItem(id, "checks")),
    },
    {
      id: "clients",
      menu: "view",
      text: t("Clients"),
      icon: Grid3x3,
      run: () => showView("clients"),
    },
    {
      id: "show-trash",
      menu: "view",
      text: t("Trash"),
      icon: Trash2,
      run: () => showView("trash"),
    },
    {
      id: "history",
      menu: "view",
      text: t("Show the item's history"),
      icon: History,
      ...onItem(({ id }) => showItem(id, "history")),
    },
    {
      id: "source",
      menu: "view",
      text: t("Switch between Visual and Source"),
      icon: Code,
      shortcut: "Mod+E",
      run: () => prefer({ showSource: !usePreferences.getState().showSource }),
    },
    {
      id: "theme",
      menu: "view",
      text: t("Switch between light and dark"),
      icon: SunMoon,
      run: () =>
        prefer({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" }),
    },
  ];
}

export function action(id: string): Action {
  return actions().find((action) => action.id === id) as Action;
}

function showLibrary() {
  showView("library");
  document.querySelector<HTMLElement>("[role=tree]")?.focus();
}
