// What an import would do.
import { useEffect, useEffectEvent, useState } from "react";
import { flushDrafts } from "../draft/drafts";
import type { Failure, ImportSource, Report, ReportEntry } from "../host/bindings";
import { asFailure, call } from "../host/call";
import { useCall } from "../host/queries";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog, openDialog } from "../kit/dialogs";
import { FailureNotice } from "../kit/display";
import { Select } from "../kit/inputs";
import { withProgress } from "../kit/progress";
import { type Choices, type Choosing, chosenRows, isChange } from "./choices";
import { Entries } from "./Entries";
import { Result } from "./Result";
import { Step } from "./Step";

type Props = { source: ImportSource; onChange: (source: ImportSource) => void; onBack: () => void };

export function Plan({ source, onChange, onBack }: Props) {
  const { plan, failure } = usePlan(source, onBack);
  const formats = useCall("import_formats", {}, { follows: "nothing" }).data ?? [];
  const [isRunning, setRunning] = useState(false);
  const [choices, setChoices] = useState<Choices>(new Map());
  const choose: Choosing["choose"] = (entries, choice) =>
    setChoices(new Map([...choices, ...entries.map((entry) => [entry, choice] as const)]));
  const countOf = (is: (entry: ReportEntry) => boolean) => plan?.entries.filter(is).length ?? 0;
  const changes = countOf((entry) =>
    isChange(entry) ? !choices.get(entry) : choices.get(entry) === "theirs",
  );
  const kept = countOf((entry) => choices.get(entry) === "mine");

  // The outcome is shown even if this dialog is closed meanwhile.
  const run = async () => {
    setRunning(true);
    try {
      await flushDrafts();
      const report = await withProgress(
        { title: t("Importing…"), cancelled: t("Cancelled. Nothing was imported.") },
        (job) => call("run_import", { job, source, choices: chosenRows(choices) }),
      );
      if (report) openDialog(<Result report={report} />);
    } finally {
      setRunning(false);
    }
  };

  return (
    <Step
      title={t("What will be imported")}
      extra={
        <>
          <Button onPress={onBack}>{t("Back")}</Button>
          {source.type === "files" && (
            <Select
              label={t("Format")}
              value={source.format ?? ""}
              options={[["", t("Recognise each file's format")], ...formats]}
              onChange={(format) => {
                setChoices(new Map());
                onChange({ ...source, format: format || null });
              }}
            />
          )}
        </>
      }
      actions={
        <>
          <Button onPress={closeDialog}>{t("Cancel")}</Button>
          <Button look="primary" isDisabled={!changes && !kept} isPending={isRunning} onPress={run}>
            {changes
              ? plural(changes, "Import {count} item", "Import {count} items")
              : kept
                ? t("Apply")
                : t("Import")}
          </Button>
        </>
      }
    >
      <FailureNotice failure={failure} />
      {plan && <Entries report={plan} choosing={{ choices, choose }} />}
    </Step>
  );
}

/** Planning keeps the workspace locked, so it stops as soon as nobody is waiting for it. */
function usePlan(source: ImportSource, onCancel: () => void) {
  const [answer, setAnswer] = useState<{ plan?: Report; failure?: Failure }>({});
  const cancelled = useEffectEvent(onCancel);
  useEffect(() => {
    const outdated = new AbortController();
    const { signal } = outdated;
    setAnswer({});
    withProgress({ title: t("Planning the import…"), signal }, (job) =>
      call("plan_import", { job, source }),
    ).then(
      (plan) => signal.aborted || (plan ? setAnswer({ plan }) : cancelled()),
      (thrown) => signal.aborted || setAnswer({ failure: asFailure(thrown) }),
    );
    return () => outdated.abort();
  }, [source]);
  return answer;
}
