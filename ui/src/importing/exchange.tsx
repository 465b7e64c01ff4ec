// Importing and exporting from the window.
import { flushDrafts } from "../draft/drafts";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { openDialog } from "../kit/dialogs";
import { setWindowDropZone } from "../kit/files";
import { withProgress } from "../kit/progress";
import { toast } from "../kit/Toasts";
import { ImportDialog } from "./ImportDialog";
import "./importing.css";

setWindowDropZone({
  drop(paths) {
    if (paths.length) openDialog(<ImportDialog key={Date.now()} dropped={paths} />);
  },
  hover(over) {
    if (over) document.body.dataset.drop = t("Drop to import");
    else delete document.body.dataset.drop;
  },
});

export function startImport() {
  openDialog(<ImportDialog />);
}

export async function exportFolder(folder: string) {
  await flushDrafts();
  const count = await withProgress(
    { title: t("Exporting…"), cancelled: t("Cancelled. Nothing was written.") },
    (job) => call("export_to", { job, folder }),
  );
  if (count === undefined) return;
  toast({ text: plural(count, "Exported {count} item.", "Exported {count} items.") });
}
