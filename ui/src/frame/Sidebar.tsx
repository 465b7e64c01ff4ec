import { LibraryBig, type LucideIcon, Plug, Trash2 } from "lucide-react";
import { showView, useNavigation, type View } from "../app/navigation";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { useItems } from "../library/items";
import { Tree } from "../library/Tree";

export function Sidebar() {
  const shown = useNavigation((navigation) => navigation.view);
  const connected = useCall("activity", {}, { follows: "activity" }).data?.clients.length;
  const trashed = useItems(({ sorted }) =>
    sorted.reduce((count, item) => count + Number(item.trashedAt !== null), 0),
  );
  const entry = (view: View, Icon: LucideIcon, text: string, count?: number) => (
    <button
      type="button"
      className="row view"
      aria-current={view === shown ? "page" : undefined}
      onClick={() => showView(view)}
    >
      <Icon aria-hidden />
      <span className="grow clip">{text}</span>
      {!!count && <span className="muted small">{count}</span>}
    </button>
  );
  return (
    <nav className="sidebar" aria-label={t("Workspace")}>
      {entry("library", LibraryBig, t("Library"))}
      {entry("agents", Plug, t("Agents"), connected)}
      {entry("trash", Trash2, t("Trash"), trashed)}
      <Tree />
    </nav>
  );
}
