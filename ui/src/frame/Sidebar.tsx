import {
  Grid3x3,
  LibraryBig,
  type LucideIcon,
  Plug,
  ScanEye,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import { showView, useNavigation, type View } from "../app/navigation";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Badge } from "../kit/display";
import { useItems } from "../library/items";
import { Tree } from "../library/Tree";

export function Sidebar() {
  const shown = useNavigation((navigation) => navigation.view);
  const connected = useCall("activity", {}, { follows: "activity" }).data?.clients.length;
  const problems = useCall("problem_count", {}).data;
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
      {!!count &&
        (view === "problems" ? (
          <Badge tone="warn">{count}</Badge>
        ) : (
          <span className="muted small">{count}</span>
        ))}
    </button>
  );
  return (
    <nav className="sidebar" aria-label={t("Workspace")}>
      {entry("library", LibraryBig, t("Library"))}
      {entry("model", ScanEye, t("Model's view"))}
      {entry("clients", Grid3x3, t("Clients"))}
      {entry("agents", Plug, t("Agents"), connected)}
      {entry("problems", TriangleAlert, t("Problems"), problems)}
      {entry("trash", Trash2, t("Trash"), trashed)}
      <Tree />
    </nav>
  );
}
