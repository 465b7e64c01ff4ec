// Dragging by pointer events, since HTML dragging cannot be had together with native file drops.
import {
  type Active,
  type Announcements,
  DndContext,
  type DndContextProps,
  type Over,
  PointerSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { t } from "../i18n";

const AFTER_A_SHORT_WAY = { activationConstraint: { distance: 4 } };

const named = ({ data }: Active | Over) => ({ name: data.current?.name });

const announcements: Announcements = {
  onDragStart: ({ active }) => t("Picked up {name}", named(active)),
  onDragOver: ({ over }) => (over ? t("Over {name}", named(over)) : undefined),
  onDragEnd: ({ over }) => (over ? t("Dropped on {name}", named(over)) : t("Nothing was moved")),
  onDragCancel: () => t("Nothing was moved"),
};

/** What is dragged or dropped on has a `name` in its `data`, for screen readers. */
export function Dragging(props: DndContextProps) {
  return (
    <DndContext
      {...props}
      sensors={useSensors(useSensor(PointerSensor, AFTER_A_SHORT_WAY))}
      accessibility={{
        announcements,
        // The library's own tell of dragging by keyboard; here menus do that.
        screenReaderInstructions: { draggable: "" },
        container: document.body,
        restoreFocus: false,
      }}
    />
  );
}
