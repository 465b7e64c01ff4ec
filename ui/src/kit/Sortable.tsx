import { closestCenter } from "@dnd-kit/core";
import { SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { ArrowDown, ArrowUp, GripVertical } from "lucide-react";
import type { CSSProperties, KeyboardEvent, ReactNode } from "react";
import { t } from "../i18n";
import { Dragging } from "./Dragging";
import type { MenuAction } from "./Menu";

export type Order = { count: number; move: (from: number, to: number) => void };

/** Entries are known by their position. The library takes an id of 0 for none. */
const idAt = (index: number) => index + 1;

export function Sortable({ order, children }: { order: Order; children: ReactNode }) {
  return (
    <Dragging
      collisionDetection={closestCenter}
      onDragEnd={({ active, over }) => {
        if (over && over.id !== active.id) order.move(Number(active.id) - 1, Number(over.id) - 1);
      }}
    >
      <SortableContext
        items={Array.from({ length: order.count }, (_, index) => idAt(index))}
        strategy={verticalListSortingStrategy}
      >
        {children}
      </SortableContext>
    </Dragging>
  );
}

/** Spread `props` on the entry, show `grip` in it, and put `moves` in its menu. */
export function useSortableEntry(index: number, { count, move }: Order) {
  const { setNodeRef, listeners, transform, isDragging } = useSortable({
    id: idAt(index),
    data: { name: t("entry {number}", { number: index + 1 }) },
    transition: null,
  });
  const step = (
    by: number,
    text: string,
    icon: MenuAction["icon"],
    shortcut: string,
  ): MenuAction => ({
    text,
    icon,
    shortcut,
    disabled: index + by < 0 || index + by >= count,
    run: () => move(index, index + by),
  });
  const moves = [
    step(-1, t("Move up"), ArrowUp, "Alt ↑"),
    step(1, t("Move down"), ArrowDown, "Alt ↓"),
  ];
  const style: CSSProperties | undefined = transform
    ? {
        transform: `translateY(${transform.y}px)`,
        position: "relative",
        zIndex: isDragging ? 2 : 1,
      }
    : undefined;
  const onKeyDown = (event: KeyboardEvent) => {
    const asked = event.altKey && moves[["ArrowUp", "ArrowDown"].indexOf(event.key)];
    if (!asked) return;
    event.preventDefault();
    // Leaving the field first commits it to the entry that it belongs to.
    (event.target as HTMLElement).blur();
    if (asked.disabled) (event.target as HTMLElement).focus();
    else asked.run();
  };
  const grip = (
    <span className="grip row" title={t("Drag to reorder")} {...listeners}>
      <GripVertical aria-hidden />
    </span>
  );
  return { props: { ref: setNodeRef, style, onKeyDown }, grip, moves };
}
