// What an import would do, and then its progress.
import { useMemo, useState } from "react";
import { flushDrafts } from "../draft/drafts";
import type { ImportSource } from "../host/bindings";
import { call, onHostEvent } from "../host/call";
import { useCall, useLatest } from "../host/queries";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog, openDialog } from "../kit/dialogs";
import { FailureNotice } from "../kit/display";
import { Select } from "../kit/inputs";
import { reportFailure } from "../kit/Toasts";
import { changesIn, Entries } from "./Entries";
import { Result } from "./Result";
import { Step } from "./Step";

type Props = { source: ImportSource; onChange: (source: ImportSource) => void; onBack: () => void };

export function Plan({ source, onChange, onBack }: Props) {
  const args = useMemo(() => ({ source }), [source]);
  const latest = useLatest("plan_import", args);
  const plan = latest?.args === args ? latest : undefined;
  const formats = useCall("import_formats", {}, { follows: "nothing" }).data ?? [];
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const changes = plan?.result ? changesIn(plan.result) : 0;

  // The outcome is shown even if this dialog is closed meanwhile.
  const run = async () => {
    setProgress({ done: 0, total: 1 });
    const stop = onHostEvent((event) => event.type === "importing" && setProgress(event));
    try {
      await flushDrafts();
      openDialog(<Result report={await call("run_import", args)} />);
    } catch (thrown) {
      reportFailure(thrown);
      setProgress(undefined);
    }
    stop();
  };

  return (
    <Step
      title={progress ? t("Importing…") : t("What will be imported")}
      extra={
        !progress && (
          <>
            <Button onPress={onBack}>{t("Back")}</Button>
            {source.type === "files" && (
              <Select
                label={t("Format")}
                value={source.format ?? ""}
                options={[["", t("Recognise each file's format")], ...formats]}
                onChange={(format) => onChange({ ...source, format: format || null })}
              />
            )}
          </>
        )
      }
      actions={
        <>
          {!progress && <Button onPress={closeDialog}>{t("Cancel")}</Button>}
          <Button look="primary" isDisabled={!changes || !!progress} onPress={run}>
            {changes ? plural(changes, "Import {count} item", "Import {count} items") : t("Import")}
          </Button>
        </>
      }
    >
      <FailureNotice failure={plan?.failure} />
      {!plan && (
        <p className="muted" role="status">
          {source.type === "server" ? t("Asking the server…") : t("Reading the files…")}
        </p>
      )}
      {progress ? (
        <progress
          className="import-progress"
          aria-label={t("Importing…")}
          value={progress.done}
          max={progress.total}
        />
      ) : (
        plan?.result && <Entries report={plan.result} />
      )}
    </Step>
  );
}
