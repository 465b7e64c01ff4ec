// What an import did, and the way to take it back.
import { useState } from "react";
import { flushDrafts } from "../draft/drafts";
import type { Report } from "../host/bindings";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog } from "../kit/dialogs";
import { withProgress } from "../kit/progress";
import { toast } from "../kit/Toasts";
import { isChange } from "./choices";
import { Entries } from "./Entries";
import { Step } from "./Step";

export function Result({ report }: { report: Report }) {
  const [isUndoing, setUndoing] = useState(false);
  const changes = report.entries.filter(isChange).length;
  const undoNow = async () => {
    setUndoing(true);
    if (await undo().finally(() => setUndoing(false))) closeDialog();
  };
  const finish = () => {
    closeDialog();
    const text = plural(changes, "Imported {count} item.", "Imported {count} items.");
    if (changes) toast({ text, action: { text: t("Undo"), run: undo } });
  };
  return (
    <Step
      title={t("What was imported")}
      extra={
        changes > 0 && (
          <Button isPending={isUndoing} onPress={undoNow}>
            {t("Undo the import")}
          </Button>
        )
      }
      actions={
        <Button look="primary" autoFocus onPress={finish}>
          {t("Done")}
        </Button>
      }
    >
      <Entries report={report} />
    </Step>
  );
}

async function undo() {
  await flushDrafts();
  const undone = await withProgress(
    { title: t("Undoing…"), cancelled: t("Cancelled. The import stays.") },
    (job) => call("undo_import", { job }),
  );
  if (!undone) return false;
  const { kept } = undone;
  toast({
    text: kept
      ? plural(
          kept,
          "The import is undone, but for {count} item that was edited since.",
          "The import is undone, but for {count} items that were edited since.",
        )
      : t("The import is undone."),
  });
  return true;
}
