import { useState } from "react";
import {
  Autocomplete,
  Dialog,
  Header,
  Input,
  Menu,
  MenuSection,
  TextField,
} from "react-aria-components";
import { showItem, useNavigation } from "../app/navigation";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { closeDialog, Overlay } from "../kit/dialogs";
import { ActionItem } from "../kit/Menu";
import { itemLabel, useItems } from "../library/items";
import { SHAPE_ICONS } from "../library/shapes";
import type { Action } from "./actions";
import { shortcutText } from "./shortcuts";

const SHOWN = 8;

export function Palette({ actions }: { actions: Action[] }) {
  const [query, setQuery] = useState("");
  const { byId, sorted } = useItems();
  const open = useNavigation(({ view, item }) =>
    view === "library" ? byId.get(item ?? "") : undefined,
  );
  const wanted = query.trim().toLowerCase();
  const inText = useCall("search_items", { query }, { keep: true }).data ?? [];

  // Titles are matched here, at once and inside words too; the host adds matches in the text.
  const present = sorted.filter((item) => item.trashedAt === null);
  const byTitle = present.filter(({ title, name }) =>
    `${title} ${name}`.toLowerCase().includes(wanted),
  );
  const items = [
    ...new Set([...byTitle.slice(0, SHOWN), ...inText.flatMap((id) => byId.get(id) ?? [])]),
  ].slice(0, wanted ? 2 * SHOWN : 5);
  const usable = actions.filter(
    ({ id, text, needs }) =>
      id !== "palette" && text.toLowerCase().includes(wanted) && (!needs || (open && needs(open))),
  );
  const closing = (run: () => unknown) => () => {
    closeDialog();
    return run();
  };
  return (
    <Overlay className="palette">
      <Dialog aria-label={t("Search or run a command")}>
        <Autocomplete inputValue={query} onInputChange={setQuery}>
          <TextField aria-label={t("Search or run a command")} autoFocus>
            <Input
              className="search-input"
              placeholder={t("Search names, tags and text, or type a command")}
            />
          </TextField>
          <Menu
            className="menu"
            aria-label={t("Results")}
            renderEmptyState={() => (
              <p className="muted padded">{t("Nothing matches. Try fewer or other words.")}</p>
            )}
          >
            {items.length > 0 && (
              <MenuSection>
                <Header>{t("Items")}</Header>
                {items.map((item) => (
                  <ActionItem
                    key={item.id}
                    id={item.id}
                    action={{
                      text: itemLabel(item),
                      icon: SHAPE_ICONS[item.shape],
                      aside: [item.filing.folder, ...item.filing.tags.map((tag) => `#${tag}`)].join(
                        " ",
                      ),
                      run: closing(() => showItem(item.id)),
                    }}
                  />
                ))}
              </MenuSection>
            )}
            {usable.length > 0 && (
              <MenuSection>
                <Header>{t("Commands")}</Header>
                {usable.map(({ id, text, icon, shortcut, run }) => (
                  <ActionItem
                    key={id}
                    id={id}
                    action={{
                      text,
                      icon,
                      shortcut: shortcut && shortcutText(shortcut),
                      run: closing(run),
                    }}
                  />
                ))}
              </MenuSection>
            )}
          </Menu>
        </Autocomplete>
      </Dialog>
    </Overlay>
  );
}
