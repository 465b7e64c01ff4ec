import type { LucideIcon } from "lucide-react";
import { shownItem, useNavigation } from "../../app/navigation";
import type { ItemSummary } from "../../host/bindings";
import { useItems } from "../../library/items";

export type Action = {
  id: string;
  text: string;
  icon: LucideIcon;
  shortcut?: string;
  /** If it is not, `run` does nothing. */
  isPossible?: () => boolean;
  run: () => unknown;
};

/** For an action on the open item, which has to pass `test`. */
export function onItem(run: (item: ItemSummary) => unknown, test = (_: ItemSummary) => true) {
  const target = () => {
    const item = useItems.getState().byId.get(shownItem(useNavigation.getState()) ?? "");
    return item && test(item) ? item : undefined;
  };
  return {
    isPossible: () => !!target(),
    run: () => {
      const item = target();
      return item && run(item);
    },
  };
}
