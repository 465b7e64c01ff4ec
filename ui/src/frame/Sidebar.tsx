import { showView, useNavigation, type View } from "../app/navigation";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Badge } from "../kit/display";
import { useItems } from "../library/items";
import { Tree } from "../library/Tree";
import { views } from "./views";

export function Sidebar() {
  return (
    <nav className="sidebar" aria-label={t("Workspace")}>
      <Views />
      <Tree />
    </nav>
  );
}

function Views() {
  const shown = useNavigation((navigation) => navigation.view);
  const counts: Partial<Record<View, number>> = {
    agents: useCall("activity", {}, { follows: "activity" }).data?.clients.length,
    problems: useCall("problem_count", {}).data,
    trash: useItems(({ trashed }) => trashed.length),
  };
  return views().map(({ view, icon: Icon, text }) => (
    <button
      key={view}
      type="button"
      className="row view"
      aria-current={view === shown ? "page" : undefined}
      onClick={() => showView(view)}
    >
      <Icon aria-hidden />
      <span className="grow clip">{text}</span>
      {!!counts[view] &&
        (view === "problems" ? (
          <Badge tone="warn">{counts[view]}</Badge>
        ) : (
          <span className="muted small">{counts[view]}</span>
        ))}
    </button>
  ));
}
