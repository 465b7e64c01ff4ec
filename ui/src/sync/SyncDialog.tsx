// Tying the workspace to a folder, and where the two stand.
import { useState } from "react";
import { flushDrafts } from "../draft/drafts";
import type { SyncStatus } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { FailureNotice, Loading, Notice } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { Checkbox, TextInput } from "../kit/inputs";
import { Paged } from "../kit/Paged";
import { withProgress } from "../kit/progress";
import { reportFailure } from "../kit/Toasts";
import { switchWorkspace } from "../library/workspace";
import { ConflictCard } from "./ConflictCard";

export async function showSync() {
  await flushDrafts();
  openDialog(<SyncDialog />);
}

function SyncDialog() {
  const { data: status, error } = useCall("sync_status", {});
  if (status) return status.folder ? <Tied status={status} /> : <Untied />;
  return (
    <Dialog title={t("Folder sync")}>
      {error ? <FailureNotice failure={error} /> : <Loading />}
    </Dialog>
  );
}

function Untied() {
  const [folder, setFolder] = useState("");
  const path = folder.trim();
  const { data: isInUse } = useCall("holds_workspace", { folder: path }, { keep: true });
  const [merges, setMerges] = useState(false);
  const start = (command: "tie_folder" | "open_folder") =>
    withProgress(
      {
        title: t("Syncing…"),
        cancelled: t("Cancelled. The folder is not synced, and what was copied so far stays."),
      },
      (job) => call(command, { job, folder: path }),
    );
  // Asked again, since what is on show may be about the path before the last key.
  const run = async () =>
    !merges && (await call("holds_workspace", { folder: path }))
      ? switchWorkspace(() => start("open_folder"))
      : start("tie_folder");
  return (
    <Dialog
      title={t("Sync with a folder")}
      confirm={{ text: t("Start syncing"), run, disabled: !path }}
    >
      <p className="muted">
        {t(
          "Your edits are written to the folder as plain files, and changes to them come in as they happen. Choose a folder in a git checkout, then commit and pull as usual.",
        )}
      </p>
      <div className="row">
        <TextInput
          label={t("Folder")}
          placeholder={t("The folder's full path")}
          value={folder}
          onChange={setFolder}
          autoFocus
        />
        <Button onPress={() => withChosenPath("folder", setFolder)}>{t("Choose…")}</Button>
      </div>
      {isInUse && (
        <Checkbox checked={merges} onChange={setMerges}>
          {t("Add this workspace's items to the folder")}
        </Checkbox>
      )}
      <p className="muted small">
        {isInUse && !merges
          ? t(
              "The folder has items already, so it opens as a workspace of its own. This one stays as it is.",
            )
          : t("What is only on one side is copied to the other. Hidden items are written too.")}
      </p>
    </Dialog>
  );
}

function Tied({ status: { folder, phase, reason, conflicts } }: { status: SyncStatus }) {
  const [chosen, choose] = useState<string>();
  const open = conflicts.find(({ path }) => path === chosen) ?? conflicts[0];
  const untie = () => call("untie_folder", {}).catch(reportFailure);
  return (
    <Dialog
      wide={conflicts.length > 0}
      title={t("Folder sync")}
      extra={<Button onPress={untie}>{t("Stop syncing")}</Button>}
    >
      <p className="mono muted selectable sync-folder">{folder}</p>
      {reason && <Notice tone={phase === "failed" ? "error" : "warn"}>{say(reason)}</Notice>}
      {phase === "working" && !open && <Notice tone="plain">{t("Syncing…")}</Notice>}
      {phase === "inStep" && !open && (
        <Notice tone="live">{t("The workspace and the folder are in step.")}</Notice>
      )}
      <Paged entries={conflicts} size={10}>
        {(shown) =>
          shown.map((conflict) => (
            <ConflictCard
              key={conflict.path + conflict.reason.pattern}
              conflict={conflict}
              isOpen={conflict === open}
              onOpen={() => choose(conflict.path)}
            />
          ))
        }
      </Paged>
    </Dialog>
  );
}
