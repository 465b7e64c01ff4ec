// Importing and exporting from the window.
import { flushDrafts } from "../draft/drafts";
import type { Outcome, Report } from "../host/bindings";
import { call } from "../host/call";
import { plural, say, t } from "../i18n";
import { Dialog, openDialog } from "../kit/dialogs";
import { Badge, type Tone } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import { toast } from "../kit/Toasts";

export function startImport() {
  return withChosenPath("folder", (path) => importPaths([path]));
}

async function importPaths(paths: string[]) {
  await flushDrafts();
  openDialog(<ReportDialog report={await call("import_paths", { paths })} />);
}

export async function exportFolder(folder: string) {
  await flushDrafts();
  toast({
    text: plural(
      await call("export_to", { folder }),
      "Exported {count} item.",
      "Exported {count} items.",
    ),
  });
}

function ReportDialog({ report }: { report: Report }) {
  const looks: Record<Outcome, [string, Tone]> = {
    created: [t("Created"), "live"],
    updated: [t("Updated"), "live"],
    unchanged: [t("Unchanged"), "plain"],
    skipped: [t("Skipped"), "plain"],
    conflict: [t("Conflict"), "warn"],
    failed: [t("Failed"), "error"],
  };
  const entries = report.entries.toSorted((a, b) => b.notes.length - a.notes.length);
  return (
    <Dialog wide title={t("What was imported")}>
      <Paged entries={numbered(entries)} size={12}>
        {(shown) => (
          <ul className="framed divided">
            {shown.map(({ entry: { path, outcome, notes }, index }) => (
              <li key={index} className="padded">
                <div className="row">
                  <code className="grow clip">{path}</code>
                  <Badge tone={looks[outcome][1]}>{looks[outcome][0]}</Badge>
                </div>
                <p className="muted selectable">{notes.map(say).join("\n")}</p>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Dialog>
  );
}
