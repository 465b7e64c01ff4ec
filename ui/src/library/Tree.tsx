import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type KeyboardEvent,
  type MouseEvent,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { Popover } from "react-aria-components";
import { showItem, shownItem, useNavigation } from "../app/navigation";
import type { ItemSummary } from "../host/bindings";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Loading } from "../kit/display";
import { type MenuEntry, MenuList } from "../kit/Menu";
import { TreeDragging } from "./dragging";
import { useItems } from "./items";
import { folderMenu, itemMenu, rename, trash } from "./operations";
import { buildRows, keysAbove, type Row } from "./rows";
import { TreeRow } from "./TreeRow";
import "./library.css";

const ROW_HEIGHT = 27;
const SECTION_HEIGHT = 37;

export function Tree() {
  const { present, byId, loaded } = useItems();
  const open = useNavigation(shownItem);
  const links = useCall("link_overview", {}).data;
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [cursor, setCursor] = useState<string | null>(null);
  /** Items picked besides the open one. */
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const [menu, setMenu] = useState<MenuEntry[] | null>(null);
  const [scroller, anchor] = [useRef<HTMLDivElement>(null), useRef<Element>(null)];

  const rows = useMemo(() => buildRows(present, closed), [present, closed]);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index]?.type === "section" ? SECTION_HEIGHT : ROW_HEIGHT),
    getItemKey: useMemo(() => (index: number) => rows[index]?.key ?? index, [rows]),
    overscan: 8,
  });
  const indexOf = (key: string | null) => rows.findIndex((row) => row.key === key);
  const isSelected = (key: string) => key === open || picked.has(key);
  const selection = () =>
    rows.flatMap((row) => (row.type === "item" && isSelected(row.key) ? [row.item] : []));
  const groupOf = (item: ItemSummary) => (isSelected(item.id) ? selection() : [item]);

  const openItem = byId.get(open ?? "");
  const above = openItem ? keysAbove(openItem).join("\n") : "";
  useEffect(() => {
    const keys = above.split("\n");
    // The same set spares building every row again.
    setClosed((closed) =>
      keys.some((key) => closed.has(key))
        ? new Set([...closed].filter((key) => !keys.includes(key)))
        : closed,
    );
    setPicked(new Set());
    setCursor(open);
  }, [open, above]);
  const cursorIndex = indexOf(cursor);
  const reveal = useEffectEvent((index: number) => index >= 0 && virtual.scrollToIndex(index));
  useEffect(() => void reveal(cursorIndex), [cursorIndex]);

  const toggled = (set: ReadonlySet<string>, key: string) =>
    new Set(set.has(key) ? [...set].filter((other) => other !== key) : [...set, key]);
  const goTo = (row: Row, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent) => {
    setCursor(row.key);
    if (row.type !== "item") return;
    if (open && shiftKey) {
      const ends = [indexOf(open), indexOf(row.key)];
      setPicked(
        new Set(
          rows
            .slice(Math.min(...ends), Math.max(...ends) + 1)
            .flatMap((row) => (row.type === "item" ? [row.key] : [])),
        ),
      );
    } else if (open && (ctrlKey || metaKey)) {
      setPicked(toggled(picked, row.key));
    } else {
      setPicked(new Set());
      showItem(row.key);
    }
  };

  const showMenu = (row: Row) => {
    anchor.current = document.getElementById(`row-${row.key}`);
    setMenu(
      row.type === "item" ? itemMenu(groupOf(row.item)) : folderMenu(row.kind, row.path, row.items),
    );
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const row = rows[Math.max(cursorIndex, 0)];
    if (!row || event.target !== event.currentTarget) return;
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 20,
      PageUp: -20,
      End: rows.length,
      Home: -rows.length,
    };
    const step = steps[event.key as keyof typeof steps];
    const toggles =
      row.type !== "item" &&
      ["Enter", " ", row.open ? "ArrowLeft" : "ArrowRight"].includes(event.key);
    if (step) goTo(rows[Math.max(0, Math.min(rows.length - 1, cursorIndex + step))] ?? row, event);
    else if (toggles) setClosed(toggled(closed, row.key));
    else if (event.key === "ArrowLeft")
      goTo(
        rows.findLast((above, index) => index < cursorIndex && above.depth < row.depth) ?? row,
        event,
      );
    else if (event.key === "ContextMenu" || (event.key === "F10" && event.shiftKey)) showMenu(row);
    else if (row.type === "item" && (event.key === "F2" || event.key === "Enter")) rename(row.key);
    else if (
      row.type === "item" &&
      (event.key === "Delete" || (event.key === "Backspace" && event.metaKey))
    )
      trash(selection());
    else return;
    event.preventDefault();
  };

  if (!loaded) return <Loading />;
  const shown = virtual.getVirtualItems();
  return (
    <TreeDragging movingWith={groupOf}>
      <div
        ref={scroller}
        className="tree"
        role="tree"
        tabIndex={0}
        aria-label={t("Items")}
        aria-multiselectable
        aria-activedescendant={
          shown.some(({ index }) => index === cursorIndex) ? `row-${cursor}` : undefined
        }
        onKeyDown={onKeyDown}
      >
        <div style={{ height: virtual.getTotalSize() }}>
          {shown.map(({ index, start, size }) => {
            const row = rows[index] as Row;
            return (
              <TreeRow
                key={row.key}
                row={row}
                link={links?.[row.key]}
                top={start + size - ROW_HEIGHT}
                isSelected={isSelected(row.key)}
                hasCursor={row.key === cursor}
                onClick={(event) => {
                  goTo(row, event);
                  if (row.type !== "item") setClosed(toggled(closed, row.key));
                }}
                onMenu={() => showMenu(row)}
              />
            );
          })}
        </div>
      </div>
      <Popover
        className="popover"
        isOpen={!!menu}
        onOpenChange={() => setMenu(null)}
        triggerRef={anchor}
        placement="bottom start"
        offset={0}
        crossOffset={24}
      >
        <MenuList label={t("Item actions")} entries={menu ?? []} onClose={() => setMenu(null)} />
      </Popover>
    </TreeDragging>
  );
}
