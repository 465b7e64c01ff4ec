import { useState } from "react";
import { Dialog } from "react-aria-components";
import { showItem } from "../app/navigation";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { closeDialog, Overlay } from "../kit/dialogs";
import { Finder } from "../kit/Finder";
import { shortcutText } from "../kit/shortcuts";
import { itemLabel, useItems, useItemsNamed } from "../library/items";
import { SHAPE_ICONS } from "../library/shapes";
import type { Action } from "./actions/action";

const SHOWN = 8;

export function Palette({ actions }: { actions: Action[] }) {
  const [query, setQuery] = useState("");
  const byId = useItems((items) => items.byId);
  const wanted = query.trim().toLowerCase();
  const inText = useCall("search_items", { query }, { keep: true }).data ?? [];

  // Titles are matched here, at once and inside words too; the host adds matches in the text.
  const byTitle = useItemsNamed(query);
  const items = [
    ...new Set([...byTitle.slice(0, SHOWN), ...inText.flatMap((id) => byId.get(id) ?? [])]),
  ].slice(0, wanted ? 2 * SHOWN : 5);
  const usable = actions.filter(
    ({ text, isPossible }) => text.toLowerCase().includes(wanted) && isPossible?.() !== false,
  );
  const closing = (run: () => unknown) => () => {
    closeDialog();
    return run();
  };
  const itemEntries = items.map((item) => ({
    id: item.id,
    text: itemLabel(item),
    icon: SHAPE_ICONS[item.shape],
    aside: [item.filing.folder, ...item.filing.tags.map((tag) => `#${tag}`)].join(" "),
    run: closing(() => showItem(item.id)),
  }));
  const commandEntries = usable.map((action) => ({
    ...action,
    shortcut: action.shortcut && shortcutText(action.shortcut),
    run: closing(action.run),
  }));
  // A command's name ranks above a match in some item's text, and below one in a title.
  const groups = [
    { title: t("Items"), entries: itemEntries },
    { title: t("Commands"), entries: commandEntries },
  ];
  return (
    <Overlay className="palette">
      <Dialog aria-label={t("Search or run a command")}>
        <Finder
          label={t("Search or run a command")}
          placeholder={t("Search names, tags and text, or type a command")}
          query={query}
          onQuery={setQuery}
          groups={byTitle.length > 0 ? groups : groups.toReversed()}
          empty={t("Nothing matches. Try fewer or other words.")}
        />
      </Dialog>
    </Overlay>
  );
}
