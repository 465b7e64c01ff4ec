// An item's editor beside its preview.
import { CircleAlert, Download, LibraryBig } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { useStore } from "zustand";
import { type EditorTab, useNavigation } from "../app/navigation";
import { Split } from "../app/Split";
import { ChecksTab } from "../checks/ChecksTab";
import { ChecksBadge } from "../checks/results";
import { EditingContext } from "../draft/context";
import { draftFor } from "../draft/drafts";
import { History } from "../history/History";
import type { ItemDetail } from "../host/bindings";
import { useCall, useFeedVersion, useLatest } from "../host/queries";
import { say, t } from "../i18n";
import { startImport } from "../importing/exchange";
import { Button } from "../kit/Button";
import { Empty, Loading } from "../kit/display";
import { createItem } from "../library/operations";
import { KINDS, kindWords } from "../library/shapes";
import { PreviewPane, type PreviewTab } from "../preview/PreviewPane";
import { ProblemNotices } from "../problems/ProblemNotices";
import { PromptEditor } from "../prompt/PromptEditor";
import { ResourceEditor } from "../resource/ResourceEditor";
import { SkillEditor } from "../skill/SkillEditor";
import { SkillPane } from "../skill/SkillPane";
import { Details } from "./Details";
import { Header } from "./Header";
import { SnippetEditor } from "./SnippetEditor";
import { UsedBy } from "./UsedBy";
import "./editor.css";

const EDITORS = {
  prompt: PromptEditor,
  resource: ResourceEditor,
  skill: SkillEditor,
  snippet: SnippetEditor,
};

export function ItemView() {
  const id = useNavigation((navigation) => navigation.item);
  const { data: detail, error } = useCall(
    "open_item",
    { id: id ?? "" },
    { enabled: !!id, keep: true },
  );
  const [previewTab, setPreviewTab] = useState<PreviewTab>("result");
  if (id && detail)
    return (
      <OpenItem
        key={detail.summary.id}
        detail={detail}
        previewTab={previewTab}
        onPreviewTab={setPreviewTab}
      />
    );
  return (
    <div className="page">
      {id && error && (
        <Empty
          icon={CircleAlert}
          title={t("This item cannot be opened")}
          text={say(error.phrase)}
        />
      )}
      {id && !error && <Loading />}
      {!id && (
        <Empty
          icon={LibraryBig}
          title={t("Nothing is open")}
          text={t(
            "Pick an item on the left, or make one. A prompt starts a piece of work; a resource is something for an agent to read.",
          )}
        >
          {KINDS.map((kind) => (
            <Button
              key={kind}
              look={kind === "prompt" ? "primary" : "plain"}
              icon={kindWords(kind).icon}
              onPress={() => createItem(kind)}
            >
              {kindWords(kind).create}
            </Button>
          ))}
          <Button icon={Download} onPress={startImport}>
            {t("Import…")}
          </Button>
        </Empty>
      )}
    </div>
  );
}

type Props = {
  detail: ItemDetail;
  previewTab: PreviewTab;
  onPreviewTab: (tab: PreviewTab) => void;
};

function OpenItem({ detail, previewTab, onPreviewTab }: Props) {
  const [draft] = useState(() => draftFor(detail));
  useEffect(() => draft.receive(detail), [draft, detail]);
  const { item, values, uri } = useStore(draft.store);
  const tab = useNavigation((navigation) => navigation.tab);

  // The feed's version is here because a snippet or a linked file may be what changed.
  const [version, json] = [useFeedVersion(), previewTab === "json"];
  const request = useMemo(
    () => ({ id: draft.id, item, values, uri, json, version }),
    [draft, item, values, uri, json, version],
  );
  const answer = useLatest("preview", request);
  const editing = useMemo(
    () => ({ draft, item, detail, preview: answer?.result, current: answer?.args.item === item }),
    [draft, item, detail, answer],
  );

  const Editor = EDITORS[item.body.kind];
  const Pane = item.body.kind === "skill" ? SkillPane : PreviewPane;
  return (
    <EditingContext value={editing}>
      <Split
        side="aside"
        pane={<Pane tab={previewTab} onTab={onPreviewTab} failure={answer?.failure} />}
      >
        <div className="page editor">
          <Header />
          <Tabs
            selectedKey={tab}
            onSelectionChange={(tab) => useNavigation.setState({ tab: tab as EditorTab })}
          >
            <TabList className="tabs" aria-label={t("Parts of the item")}>
              <Tab id="edit">{t("Edit")}</Tab>
              <Tab id="checks">
                {t("Checks")}
                <ChecksBadge id={draft.id} />
              </Tab>
              <Tab id="history">{t("History")}</Tab>
              <Tab id="details">{t("Details")}</Tab>
            </TabList>
            <TabPanel id="edit" className="sections">
              <Editor />
              <UsedBy />
              <ProblemNotices />
            </TabPanel>
            <TabPanel id="checks" className="sections">
              <ChecksTab />
            </TabPanel>
            <TabPanel id="history" className="sections">
              <History />
            </TabPanel>
            <TabPanel id="details" className="sections">
              <Details />
            </TabPanel>
          </Tabs>
        </div>
      </Split>
    </EditingContext>
  );
}
