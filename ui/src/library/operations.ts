// What can be done to items, from the tree, the editor and the palette alike.
import { Copy, Eye, EyeOff, FolderInput, Pencil, Plus, Tag, Trash2 } from "lucide-react";
import { jumpTo, showItem, useNavigation } from "../app/navigation";
import { flushDrafts } from "../draft/drafts";
import type { Filing, ItemSummary, Kind, Mode } from "../host/bindings";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { askForText } from "../kit/dialogs";
import { splitList } from "../kit/lists";
import type { MenuEntry } from "../kit/Menu";
import { toast } from "../kit/Toasts";
import { itemLabel } from "./items";
import { kindWords } from "./shapes";

const idsOf = (items: ItemSummary[]) => items.map((item) => item.id);

export function rename(id: string) {
  showItem(id);
  jumpTo({ name: "name" });
}

export async function createItem(kind: Kind, folder = "") {
  rename(await call("create_item", { kind, folder }));
}

export async function duplicate(items: ItemSummary[]) {
  await flushDrafts();
  const [copy] = await call("duplicate_items", { ids: idsOf(items) });
  if (copy) showItem(copy);
}

export async function setMode(items: ItemSummary[], mode: Mode) {
  await flushDrafts();
  await call("set_mode", { ids: idsOf(items), mode });
}

export async function trash(items: ItemSummary[]) {
  const [ids, [first]] = [idsOf(items), items];
  if (!first) return;
  await flushDrafts();
  const users = items.length === 1 ? (await call("open_item", { id: first.id })).usedBy.length : 0;
  await call("trash_items", { ids });
  if (ids.includes(useNavigation.getState().item ?? "")) showItem(null);
  const moved =
    items.length === 1
      ? t("Moved “{name}” to the trash.", { name: itemLabel(first) })
      : t("Moved {count} items to the trash.", { count: items.length });
  const broken = users
    ? plural(users, "{count} item uses it and now fails.", "{count} items use it and now fail.")
    : "";
  const undo = () => call("untrash_items", { ids }).then(() => showItem(first.id));
  toast({ text: `${moved} ${broken}`.trim(), action: { text: t("Undo"), run: undo } });
}

export function refile(
  items: ItemSummary[],
  change: (filing: Filing) => Partial<Filing>,
): Promise<null> {
  return call("file_items", {
    filings: items.map(({ id, filing }) => [id, { ...filing, ...change(filing) }]),
  });
}

function askForFolder(items: ItemSummary[]) {
  askForText({
    title: t("Move to folder"),
    hint: t(
      "A new name makes a new folder. Write Team/Reviews for one inside another, or nothing for the top.",
    ),
    initial: items[0]?.filing.folder,
    confirm: t("Move"),
    run: (folder) => refile(items, () => ({ folder })),
  });
}

function askForFolderName(path: string, items: ItemSummary[]) {
  askForText({
    title: t("Rename folder"),
    initial: path,
    confirm: t("Rename"),
    run: (renamed) =>
      refile(items, ({ folder }) => ({ folder: renamed + folder.slice(path.length) })),
  });
}

function askForTags(items: ItemSummary[]) {
  askForText({
    title: t("Add tags"),
    hint: t("Separate them with commas."),
    confirm: t("Add"),
    run: (text) => refile(items, ({ tags }) => ({ tags: [...tags, ...splitList(text)] })),
  });
}

export function itemMenu(items: ItemSummary[]): MenuEntry[] {
  const [only] = items.length === 1 ? items : [];
  return [
    !!only && { text: t("Rename"), icon: Pencil, run: () => rename(only.id) },
    ...bulkMenu(items),
  ];
}

/** With no `path`, it is the menu of the kind's whole section. */
export function folderMenu(kind: Kind, path: string, items: ItemSummary[]): MenuEntry[] {
  const create = { text: kindWords(kind).create, icon: Plus, run: () => createItem(kind, path) };
  if (!path) return [create];
  return [
    create,
    { text: t("Rename folder"), icon: Pencil, run: () => askForFolderName(path, items) },
    "separator",
    ...bulkMenu(items),
  ];
}

function bulkMenu(items: ItemSummary[]): MenuEntry[] {
  const hidden = items.filter((item) => item.mode === "hidden");
  return [
    { text: t("Duplicate"), icon: Copy, run: () => duplicate(items) },
    { text: t("Move to folder…"), icon: FolderInput, run: () => askForFolder(items) },
    { text: t("Add tags…"), icon: Tag, run: () => askForTags(items) },
    hidden.length > 0 && { text: t("Make live"), icon: Eye, run: () => setMode(hidden, "live") },
    hidden.length < items.length && {
      text: t("Hide from agents"),
      icon: EyeOff,
      run: () => setMode(items, "hidden"),
    },
    "separator",
    { text: t("Move to trash"), icon: Trash2, danger: true, run: () => trash(items) },
  ];
}
