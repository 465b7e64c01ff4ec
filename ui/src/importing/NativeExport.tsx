// Exporting prompts and skills as the files that an agent reads by itself.
import { useState } from "react";
import { flushDrafts } from "../draft/drafts";
import type { Failure, Report } from "../host/bindings";
import { asFailure, call } from "../host/call";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog, Dialog } from "../kit/dialogs";
import { FailureNotice, Notice } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { Segmented } from "../kit/inputs";
import { withProgress } from "../kit/progress";
import { Entries } from "./Entries";
import { Step } from "./Step";

export function NativeExport() {
  const { data: formats = [], error } = useCall("native_formats", {}, { follows: "nothing" });
  const [agent, setAgent] = useState("claude-code");
  const [report, setReport] = useState<Report>();
  const [failure, setFailure] = useState<Failure>();
  const [busy, setBusy] = useState(false);
  const run = async (folder: string) => {
    setBusy(true);
    await flushDrafts()
      .then(() =>
        withProgress(
          { title: t("Exporting…"), cancelled: t("Cancelled. Nothing was written.") },
          (job) => call("export_for", { job, agent, folder }),
        ),
      )
      .then(setReport, (thrown) => setFailure(asFailure(thrown)));
    setBusy(false);
  };
  const title = t("Export as an agent's files");
  if (report)
    return (
      <Dialog title={title} wide>
        {report.entries.length ? (
          <Entries report={report} />
        ) : (
          <Notice tone="plain">{t("No prompt or skill is served, so nothing was written.")}</Notice>
        )}
      </Dialog>
    );
  return (
    <Step
      title={title}
      actions={
        <>
          <Button onPress={closeDialog}>{t("Cancel")}</Button>
          <Button look="primary" isPending={busy} onPress={() => withChosenPath("folder", run)}>
            {t("Choose the project's folder…")}
          </Button>
        </>
      }
    >
      <p className="muted">
        {t(
          "Writes a copy of the served prompts and skills, which the agent can use without Cuebook. Files that you wrote or edited there are left alone.",
        )}
      </p>
      <div className="row">
        <Segmented label={t("Agent")} value={agent} options={formats} onChange={setAgent} />
      </div>
      <FailureNotice failure={failure ?? error} />
    </Step>
  );
}
