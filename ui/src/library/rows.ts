// The tree, flattened to the rows that are on show.
import type { ItemSummary, Kind } from "../host/bindings";
import { compareText } from "./items";
import { KINDS } from "./shapes";

type Place = { key: string; kind: Kind; depth: number };

export type Row = Place &
  (
    | {
        type: "section" | "folder";
        path: string;
        name: string;
        items: ItemSummary[];
        open: boolean;
      }
    | { type: "item"; item: ItemSummary }
  );

function folderKey(kind: Kind, path: string): string {
  return `${kind}/${path}`;
}

/** The keys of the section and the folders that lead to an item. */
export function keysAbove({ kind, filing }: ItemSummary): string[] {
  const segments = filing.folder ? filing.folder.split("/") : [];
  return [0, ...segments.map((_, index) => index + 1)].map((depth) =>
    folderKey(kind, segments.slice(0, depth).join("/")),
  );
}

export function buildRows(present: ItemSummary[], closed: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  const add = (kind: Kind, segments: string[], items: ItemSummary[]) => {
    const [path, depth] = [segments.join("/"), segments.length];
    const key = folderKey(kind, path);
    const open = !closed.has(key);
    rows.push({
      type: depth ? "folder" : "section",
      key,
      kind,
      depth,
      path,
      name: segments.at(-1) ?? "",
      items,
      open,
    });
    if (!open) return;
    const folders = new Map<string, ItemSummary[]>();
    for (const item of items) {
      const name = item.filing.folder.split("/")[depth] ?? "";
      const siblings = folders.get(name);
      if (siblings) siblings.push(item);
      else folders.set(name, [item]);
    }
    for (const name of [...folders.keys()].filter(Boolean).sort(compareText))
      add(kind, [...segments, name], folders.get(name) ?? []);
    for (const item of folders.get("") ?? [])
      rows.push({ type: "item", key: item.id, kind, depth: depth + 1, item });
  };
  for (const kind of KINDS)
    add(
      kind,
      [],
      present.filter((item) => item.kind === kind),
    );
  return rows;
}
