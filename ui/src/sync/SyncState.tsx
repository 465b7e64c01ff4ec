import { FolderSync } from "lucide-react";
import type { SyncStatus } from "../host/bindings";
import { useCall } from "../host/queries";
import { plural, t } from "../i18n";
import { showSync } from "./SyncDialog";
import "./sync.css";

function words({ phase, conflicts }: SyncStatus): string {
  if (conflicts.length) return plural(conflicts.length, "{count} conflict", "{count} conflicts");
  if (phase === "working") return t("Syncing…");
  if (phase === "waitingForGit") return t("Waiting for git");
  if (phase === "missing") return t("Folder missing");
  return phase === "failed" ? t("Sync failed") : t("In step");
}

export function SyncState() {
  const status = useCall("sync_status", {}).data;
  if (!status?.folder) return null;
  const needsUser = status.conflicts.length > 0 || status.reason;
  return (
    <button
      type="button"
      className={`row sync-state ${needsUser ? "toned tone-warn" : ""}`}
      title={status.folder}
      onClick={showSync}
    >
      <FolderSync aria-hidden />
      {words(status)}
    </button>
  );
}
