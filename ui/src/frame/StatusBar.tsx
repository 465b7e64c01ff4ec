import { Check, CircleAlert, Pencil } from "lucide-react";
import { jumpTo, shownItem, showView, useNavigation } from "../app/navigation";
import { useSaveState } from "../draft/drafts";
import type { ItemDetail } from "../host/bindings";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Ago } from "../kit/display";
import { useUncommitted } from "../kit/inputs";
import { SyncState } from "../sync/SyncState";

export function StatusBar() {
  const id = useNavigation(shownItem);
  const http = useCall("http_status", {}, { follows: "nothing" }).data;
  return (
    <footer className="status-bar row">
      <SaveState />
      {id && <ItemState id={id} />}
      <span className="grow" />
      <SyncState />
      <button
        type="button"
        className={http?.failure ? "tone-warn toned clip" : "mono"}
        title={t("HTTP endpoint")}
        onClick={() => showView("agents")}
      >
        {http?.failure
          ? t("HTTP is off: {reason}", { reason: say(http.failure.phrase) })
          : (http?.url?.replace("http://", "") ?? t("HTTP is off"))}
      </button>
    </footer>
  );
}

function SaveState() {
  const { dirty, failure } = useSaveState();
  const editing = useUncommitted() > 0;
  if (failure) {
    const text = t("Not saved, trying again: {reason}", { reason: say(failure.phrase) });
    return (
      <span className="row save-state tone-error toned" role="alert" title={text}>
        <CircleAlert aria-hidden />
        <span className="clip">{text}</span>
      </span>
    );
  }
  return (
    <span className="row save-state">
      {dirty || editing ? <Pencil aria-hidden /> : <Check aria-hidden />}
      {editing ? t("Editing…") : dirty ? t("Saving…") : t("Saved")}
    </span>
  );
}

function servedWords({
  summary: { mode, refusal, trashedAt },
  served,
  unreleased,
}: ItemDetail): string {
  if (mode === "hidden" || trashedAt !== null) return t("Hidden from agents");
  if (!served) return t("Not served yet");
  const values = { number: served.number };
  if (mode === "held")
    return unreleased
      ? t("Revision {number} is held; there are changes to release", values)
      : t("Revision {number} is held", values);
  return refusal
    ? t("Agents keep revision {number}", values)
    : t("Revision {number} is live", values);
}

function ItemState({ id }: { id: string }) {
  const detail = useCall("open_item", { id }).data;
  const fetched = useCall("last_fetch", { id }, { follows: "activity" }).data;
  if (!detail) return null;
  const { refusal } = detail.summary;
  return (
    <>
      <span className="served-state">{servedWords(detail)}</span>
      {refusal && (
        <button
          type="button"
          className={`clip toned tone-${refusal.severity === "error" ? "error" : "warn"}`}
          onClick={() => jumpTo(refusal.field, refusal.range?.[0])}
        >
          {say(refusal.phrase)}
        </button>
      )}
      {fetched && !refusal && (
        <span className="clip">
          {t("Last fetched by {agent},", { agent: fetched.agent })} <Ago seconds={fetched.at} />
        </span>
      )}
    </>
  );
}
