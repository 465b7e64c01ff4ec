import { Code, History, ListChecks, SunMoon } from "lucide-react";
import { showItem, showView } from "../../app/navigation";
import { prefer, usePreferences } from "../../app/preferences";
import { t } from "../../i18n";
import { views } from "../views";
import { type Action, onItem } from "./action";

export function viewActions(): Action[] {
  return [
    ...views().map(({ view, ...shown }) => ({
      ...shown,
      id: `show-${view}`,
      run: () => {
        showView(view);
        if (view === "library") document.querySelector<HTMLElement>("[role=tree]")?.focus();
      },
    })),
    {
      id: "checks",
      text: t("Show the item's checks"),
      icon: ListChecks,
      ...onItem(({ id }) => showItem(id, "checks")),
    },
    {
      id: "history",
      text: t("Show the item's history"),
      icon: History,
      ...onItem(({ id }) => showItem(id, "history")),
    },
    {
      id: "source",
      text: t("Switch between Visual and Source"),
      icon: Code,
      shortcut: "Mod+E",
      run: () => prefer({ showSource: !usePreferences.getState().showSource }),
    },
    {
      id: "theme",
      text: t("Switch between light and dark"),
      icon: SunMoon,
      run: () =>
        prefer({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" }),
    },
  ];
}
