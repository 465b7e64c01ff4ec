import { SaveAsCheck } from "../checks/ExampleDialog";
import { ClientChooser, ClientTab } from "../clients/ClientTab";
import { CompareTab } from "../clients/CompareTab";
import { useClientViews, useTurnToClient } from "../clients/views";
import { useScope } from "../code/scope";
import { useDraftState, useEditing } from "../draft/context";
import { ValueFields } from "../fields/ValueInput";
import type { Failure } from "../host/bindings";
import { t } from "../i18n";
import { FailureNotice, Section } from "../kit/display";
import { Segmented } from "../kit/inputs";
import { RunTab } from "../run/RunTab";
import { Json } from "./Json";
import { Result } from "./Result";
import { AddressTester, ClientPicker, Watchers } from "./resource";
import "./preview.css";

export type PreviewTab = "result" | "client" | "compare" | "json" | "run";

export type PaneProps = { tab: PreviewTab; onTab: (tab: PreviewTab) => void; failure?: Failure };

export function PreviewPane({ tab, onTab, failure }: PaneProps) {
  const { kind } = useEditing().item.body;
  const shown = kind === "snippet" || (kind === "resource" && tab === "run") ? "result" : tab;
  const clients = useClientViews(shown === "client" || shown === "compare");
  useTurnToClient(() => onTab("client"));
  return (
    <aside className="aside" aria-label={t("Preview")}>
      {kind !== "snippet" && (
        <div className="row wrap preview-tabs">
          <Segmented
            label={t("Preview")}
            value={shown}
            options={[
              ["result", kind === "prompt" ? t("Messages") : t("Content")],
              ["client", t("Client")],
              ["compare", t("Compare")],
              ["json", "JSON"],
              ...(kind === "prompt" ? [["run", t("Run")] as const] : []),
            ]}
            onChange={onTab}
          />
          {tab === "client" && <ClientChooser views={clients.views} />}
        </div>
      )}
      {kind === "resource" ? <AddressTester /> : <TryIt />}
      <FailureNotice failure={failure} />
      {shown === "result" && <Result />}
      {shown === "client" && <ClientTab {...clients} />}
      {shown === "compare" && <CompareTab {...clients} />}
      {shown === "json" && <Json method={kind === "prompt" ? "prompts/get" : "resources/read"} />}
      {shown === "run" && <RunTab />}
      {kind === "resource" && shown === "result" && (
        <>
          <ClientPicker />
          <Watchers />
        </>
      )}
    </aside>
  );
}

function TryIt() {
  const {
    draft: { store },
    item,
  } = useEditing();
  const values = useDraftState((state) => state.values);
  const { variables } = useScope();
  if (variables.length === 0) return null;
  return (
    <Section title={t("Try it")} actions={item.body.kind === "prompt" && <SaveAsCheck />}>
      <div className="stack try-it">
        <ValueFields
          inputs={variables}
          values={values}
          onChange={(values) => store.setState({ values })}
        />
      </div>
    </Section>
  );
}
