import { BookOpenText, ChevronsUpDown, Search, Send, Settings, Sparkles } from "lucide-react";
import { showView } from "../app/navigation";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dot } from "../kit/display";
import { fileName } from "../kit/files";
import { Menu, type MenuEntry } from "../kit/Menu";
import { shortcutText } from "../kit/shortcuts";
import { switchWorkspace, useWorkspace, workspaceTitle } from "../library/workspace";
import { action } from "./actions";

export function TopBar() {
  const connected = useCall("activity", {}, { follows: "activity" }).data?.clients.length ?? 0;
  const palette = action("palette");
  return (
    <header className="top-bar">
      <div className="row">
        <WorkspaceMenu />
      </div>
      <button type="button" className="row input search" onClick={palette.run}>
        <Search aria-hidden />
        <span className="grow clip">{palette.text}</span>
        <kbd>{shortcutText("Mod+K")}</kbd>
      </button>
      <div className="row end">
        <Button look="quiet" onPress={() => showView("agents")}>
          <Dot tone={connected ? "live" : "plain"} />
          {connected
            ? plural(connected, "{count} agent connected", "{count} agents connected")
            : t("No agent connected")}
        </Button>
        <Button look="primary" icon={Send} onPress={() => showView("agents")}>
          {t("Publish")}
        </Button>
        <Button
          look="quiet"
          icon={Settings}
          label={t("Settings")}
          onPress={action("settings").run}
        />
      </div>
    </header>
  );
}

export function WorkspaceMenu() {
  const { current } = useWorkspace();
  const recent = useCall("recent_workspaces", {}, { follows: "nothing" }).data ?? [];
  const sample = (name: string, text: string) => ({
    text,
    icon: Sparkles,
    run: () => switchWorkspace(() => call("open_sample", { name })),
  });
  const plainly = (id: string) => ({ ...action(id), shortcut: undefined });
  const entries: MenuEntry[] = [
    ...recent.map((path) => ({
      text: fileName(path),
      hint: path,
      icon: BookOpenText,
      checked: path === current?.path,
      run: () => switchWorkspace(() => call("open_workspace", { path })),
    })),
    recent.length > 0 && "separator",
    plainly("new-workspace"),
    plainly("open-workspace"),
    !!current && plainly("import"),
    !!current && plainly("export"),
    !!current && plainly("sync"),
    !!current && plainly("share"),
    !!current && plainly("backups"),
    "separator",
    sample("tour", t("Sample: a tour of every kind")),
    sample("team", t("Sample: a team's prompts")),
    sample("api-docs-zh", t("Sample: API documents in Chinese")),
  ];
  return (
    <Menu entries={entries}>
      <Button look={current ? "quiet" : "primary"} className="workspace-menu" icon={BookOpenText}>
        <span className="clip">{current ? workspaceTitle(current) : t("Choose a workspace")}</span>
        <ChevronsUpDown aria-hidden />
      </Button>
    </Menu>
  );
}
