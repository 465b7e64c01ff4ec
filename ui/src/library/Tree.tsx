import { useVirtualizer } from "@tanstack/react-virtual";
import { Pencil, Plus } from "lucide-react";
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
import { showItem, useNavigation } from "../app/navigation";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Loading } from "../kit/display";
import { type MenuEntry, MenuList } from "../kit/Menu";
import { compareText, useItems } from "./items";
import { askForFolderName, createItem, itemMenu, rename, trash } from "./operations";
import { buildRows, keysAbove, type Row } from "./rows";
import { KINDS, kindWords } from "./shapes";
import { RowContent } from "./TreeRow";
import "./library.css";

const ROW_HEIGHT = 27;
const SECTION_HEIGHT = 37;

export function Tree() {
  const { sorted, byId, loaded } = useItems();
  const open = useNavigation(({ view, item }) => (view === "library" ? item : null));
  const links = useCall("link_overview", {}).data;
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [cursor, setCursor] = useState<string | null>(null);
  /** Items picked besides the open one. */
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const [menu, setMenu] = useState<MenuEntry[] | null>(null);
  const [scroller, anchor] = [useRef<HTMLDivElement>(null), useRef<Element>(null)];

  const rows = useMemo(() => buildRows(KINDS, sorted, closed, compareText), [sorted, closed]);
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

  const above =
    open && byId.has(open) ? keysAbove(byId.get(open) as (typeof sorted)[0]).join("\n") : "";
  useEffect(() => {
    setClosed((closed) => new Set([...closed].filter((key) => !above.split("\n").includes(key))));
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
    if (row.type === "item")
      return setMenu(itemMenu(isSelected(row.key) ? selection() : [row.item]));
    const create = {
      text: kindWords(row.kind).create,
      icon: Plus,
      run: () => createItem(row.kind, row.path),
    };
    const renameFolder = {
      text: t("Rename folder"),
      icon: Pencil,
      run: () => askForFolderName(row.path, row.items),
    };
    setMenu(
      row.type === "section"
        ? [create]
        : [create, renameFolder, "separator", ...itemMenu(row.items).slice(1)],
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
    <>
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
              // biome-ignore lint/a11y: the tree takes the focus and the keys for its rows
              <div
                key={row.key}
                id={`row-${row.key}`}
                role="treeitem"
                aria-level={row.depth + 1}
                aria-selected={isSelected(row.key)}
                aria-expanded={row.type === "item" ? undefined : row.open}
                className={`tree-row row ${row.type} ${row.key === cursor ? "cursor" : ""}`}
                style={{
                  top: start + size - ROW_HEIGHT,
                  paddingLeft: 8 + Math.max(row.depth - 1, 0) * 16,
                }}
                onClick={(event) => {
                  goTo(row, event);
                  if (row.type !== "item") setClosed(toggled(closed, row.key));
                }}
                onContextMenu={(event) => {
                  event.preventDefault();
                  showMenu(row);
                }}
              >
                <RowContent row={row} link={links?.[row.key]} />
              </div>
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
    </>
  );
}
