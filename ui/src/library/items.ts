// Every item's summary. A change refetches only the items that it names.
import { useMemo } from "react";
import { create } from "zustand";
import type { ItemSummary } from "../host/bindings";
import { call, onHostEvent } from "../host/call";
import { t } from "../i18n";

type Items = {
  loaded: boolean;
  byId: Map<string, ItemSummary>;
  /** Those not in the trash, by title. */
  present: ItemSummary[];
  /** The latest first. */
  trashed: ItemSummary[];
};

/** Beyond this many changed items, fetching them all is quicker. */
const FEW = 500;
const collator = new Intl.Collator(undefined, { numeric: true });

export const useItems = create<Items>(() => ({
  loaded: false,
  byId: new Map(),
  present: [],
  trashed: [],
}));

export function itemLabel(item: { title: string; name: string }): string {
  return item.title || item.name || t("Untitled");
}

export const compareText = collator.compare;

/** The present items that have `typed` in their title or name, inside a word too. */
export function useItemsNamed(typed: string): ItemSummary[] {
  const present = useItems((items) => items.present);
  const names = useMemo(
    () => present.map(({ title, name }) => `${title} ${name}`.toLowerCase()),
    [present],
  );
  const wanted = typed.trim().toLowerCase();
  return useMemo(
    () => present.filter((_, index) => names[index]?.includes(wanted)),
    [present, names, wanted],
  );
}

function publish(items: ItemSummary[]) {
  const sorted = items.sort((a, b) => compareText(a.title || a.name, b.title || b.name));
  useItems.setState({
    loaded: true,
    byId: new Map(sorted.map((item) => [item.id, item])),
    present: sorted.filter((item) => item.trashedAt === null),
    trashed: sorted
      .filter((item) => item.trashedAt !== null)
      .sort((a, b) => (b.trashedAt ?? 0) - (a.trashedAt ?? 0)),
  });
}

/** Each autosave changes the revisions, which nothing here shows. */
function look(item?: ItemSummary): string {
  return JSON.stringify(item && { ...item, draft: 0, served: item.served !== null });
}

// One update at a time, so that an older answer never lands after a newer one.
let updating: Promise<void> = Promise.resolve();

function update(step: () => Promise<void>): Promise<void> {
  updating = updating.then(step, step);
  return updating;
}

export function loadItems(): Promise<void> {
  return update(async () => publish(await call("list_items", {})));
}

onHostEvent((event) => {
  if (event.type !== "changed" || event.items.length === 0) return;
  if (event.items.length > FEW) return void loadItems();
  update(async () => {
    const found = await call("find_items", { ids: event.items });
    const { byId } = useItems.getState();
    const same =
      found.length === event.items.length &&
      found.every((item) => look(item) === look(byId.get(item.id)));
    const changed = new Set(event.items);
    if (!same) publish([...[...byId.values()].filter((item) => !changed.has(item.id)), ...found]);
  });
});
