import { Archive } from "lucide-react";
import { flushDrafts } from "../draft/drafts";
import type { Backup, BackupReason } from "../host/bindings";
import { call, onHostEvent } from "../host/call";
import { useCall } from "../host/queries";
import { bytes, dateTime, say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { Empty, FailureNotice, Loading } from "../kit/display";
import { toast } from "../kit/Toasts";
import { loadWorkspace, reloadWorkspace, useWorkspace } from "../library/workspace";
import "./backups.css";

export function showBackups() {
  openDialog(<BackupsDialog />);
}

onHostEvent((event) => {
  if (event.type !== "failed") return;
  const action = { text: t("Restore a backup…"), run: showBackups };
  toast({ text: say(event.failure.phrase), failed: true, action });
});

function reasonText(reason: BackupReason): string {
  return {
    automatic: t("Automatic"),
    replaced: t("Before a restore"),
    damaged: t("Damaged, kept as it was"),
  }[reason];
}

function BackupsDialog() {
  const { data, error } = useCall("list_backups", {});
  return (
    <Dialog title={t("Backups")}>
      <FailureNotice failure={error} />
      {!data && !error && <Loading />}
      {data?.backups.length === 0 && (
        <Empty
          icon={Archive}
          title={t("No backups yet")}
          text={t("The studio makes them while the workspace is open in it.")}
        />
      )}
      {!!data?.backups.length && (
        <>
          <ul className="framed divided backups">
            {data.backups.map((backup) => (
              <li key={backup.name} className="row">
                <span>{dateTime(backup.madeAt)}</span>
                <span className="grow clip muted">{reasonText(backup.reason)}</span>
                <span className="muted small">{bytes(backup.bytes)}</span>
                <Button
                  isDisabled={backup.reason === "damaged"}
                  onPress={() => confirmRestore(backup)}
                >
                  {t("Restore")}
                </Button>
              </li>
            ))}
          </ul>
          <p className="muted small selectable backups-folder">{data.folder}</p>
        </>
      )}
    </Dialog>
  );
}

function confirmRestore({ name, madeAt }: Backup) {
  const run = async () => {
    // What cannot be saved now stays in its editor, and is saved into the restored file.
    await flushDrafts().catch(() => {});
    await call("restore_backup", { name });
    await (useWorkspace.getState().current ? reloadWorkspace() : loadWorkspace());
    toast({ text: t("The backup is restored") });
  };
  openDialog(
    <Dialog
      title={t("Restore the backup of {time}?", { time: dateTime(madeAt) })}
      confirm={{ text: t("Restore this backup"), run }}
    >
      <p>{t("Agents get it at once. The workspace as it is now is kept among the backups.")}</p>
    </Dialog>,
  );
}
