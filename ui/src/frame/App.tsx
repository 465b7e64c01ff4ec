import { getCurrentWindow } from "@tauri-apps/api/window";
import { CircleAlert } from "lucide-react";
import { I18nProvider } from "react-aria-components";
import { AgentsView } from "../agents/AgentsView";
import { useNavigation } from "../app/navigation";
import { usePreferences } from "../app/preferences";
import { Split } from "../app/Split";
import { showBackups } from "../backups/BackupsDialog";
import { ClientsView } from "../clients/ClientsView";
import { flushDrafts } from "../draft/drafts";
import { ItemView } from "../editor/ItemView";
import { asFailure } from "../host/call";
import { locale, say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, DialogHost, openDialog } from "../kit/dialogs";
import { Empty } from "../kit/display";
import { rescueFocus } from "../kit/focus";
import { ProgressHost } from "../kit/progress";
import { Toasts } from "../kit/Toasts";
import { TrashView } from "../library/TrashView";
import { useWorkspace } from "../library/workspace";
import { ModelView } from "../modelView/ModelView";
import { ProblemsView } from "../problems/ProblemsView";
import { onShortcut } from "./keyboard";
import { Sidebar } from "./Sidebar";
import { StatusBar } from "./StatusBar";
import { TopBar, WorkspaceMenu } from "./TopBar";
import "./frame.css";

const VIEWS = {
  library: ItemView,
  model: ModelView,
  clients: ClientsView,
  agents: AgentsView,
  problems: ProblemsView,
  trash: TrashView,
};

addEventListener("keydown", rescueFocus, true);
addEventListener("keydown", onShortcut, true);
// The webview's own menu offers Reload and Back; only text has use for it.
addEventListener("contextmenu", (event) => {
  if (!(event.target as Element).closest("input, textarea, .cm-content, .selectable, pre"))
    event.preventDefault();
});

getCurrentWindow().onCloseRequested(async (event) => {
  try {
    await flushDrafts();
  } catch (thrown) {
    event.preventDefault();
    openDialog(
      <Dialog
        title={t("Some edits are not saved")}
        confirm={{
          text: t("Quit and lose them"),
          danger: true,
          run: () => getCurrentWindow().destroy(),
        }}
      >
        <p className="selectable">{say(asFailure(thrown).phrase)}</p>
      </Dialog>,
    );
  }
});

export function App() {
  const { current, failure } = useWorkspace();
  const language = usePreferences((preferences) => preferences.language);
  return (
    <I18nProvider key={language} locale={locale()}>
      {current ? (
        <Frame key={current.path} />
      ) : (
        <main className="page">
          <Empty
            icon={CircleAlert}
            title={t("The workspace cannot be opened")}
            text={failure ? say(failure.phrase) : ""}
          >
            <Button onPress={showBackups}>{t("Restore a backup…")}</Button>
            <WorkspaceMenu />
          </Empty>
        </main>
      )}
      <DialogHost />
      <ProgressHost />
      <Toasts />
    </I18nProvider>
  );
}

function Frame() {
  const View = VIEWS[useNavigation((navigation) => navigation.view)];
  return (
    <div className="frame">
      <TopBar />
      <Split side="tree" pane={<Sidebar />}>
        <main className="main">
          <View />
        </main>
      </Split>
      <StatusBar />
    </div>
  );
}
