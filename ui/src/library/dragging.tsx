// Filing items by dragging them onto a folder, or onto their section's heading for the top.
import {
  DragOverlay,
  pointerWithin,
  useDndContext,
  useDraggable,
  useDroppable,
} from "@dnd-kit/core";
import type { ReactNode } from "react";
import type { ItemSummary } from "../host/bindings";
import { Dragging } from "../kit/Dragging";
import { itemLabel } from "./items";
import { refile } from "./operations";
import type { Row } from "./rows";
import { kindWords } from "./shapes";

type Props = {
  /** The items that move when this one is dragged. */
  movingWith: (item: ItemSummary) => ItemSummary[];
  children: ReactNode;
};

export function TreeDragging({ movingWith, children }: Props) {
  return (
    <Dragging
      collisionDetection={pointerWithin}
      onDragEnd={({ active, over }) => {
        const [item, folder] = [active.data.current?.item, over?.data.current?.path];
        if (item && over) refile(movingWith(item), () => ({ folder }));
      }}
    >
      {children}
      <DragOverlay dropAnimation={null}>
        <Dragged />
      </DragOverlay>
    </Dragging>
  );
}

function Dragged() {
  return <div className="popover clip dragged">{useDndContext().active?.data.current?.name}</div>;
}

/** Spread `props` on the row. */
export function useRowDragging(row: Row) {
  const isItem = row.type === "item";
  const data = isItem
    ? { name: itemLabel(row.item), item: row.item }
    : { name: row.name || kindWords(row.kind).heading, path: row.path };
  const source = useDraggable({ id: row.key, data, disabled: !isItem });
  const fits = !isItem && source.active?.data.current?.item?.kind === row.kind;
  const target = useDroppable({ id: row.key, data, disabled: !fits });
  const ref = isItem ? source.setNodeRef : target.setNodeRef;
  return { props: { ref, ...source.listeners }, isOver: target.isOver };
}
