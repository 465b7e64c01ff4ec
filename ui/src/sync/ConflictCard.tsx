import { useState } from "react";
import { Diff } from "../history/Diff";
import type { Failure, SyncConflict, SyncSide } from "../host/bindings";
import { asFailure, call } from "../host/call";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { FailureNotice, Loading } from "../kit/display";

type Props = { conflict: SyncConflict; isOpen: boolean; onOpen: () => void };

export function ConflictCard({ conflict: { path, reason, hasSides }, isOpen, onOpen }: Props) {
  return (
    <section className="sync-conflict stack" aria-label={path}>
      <div className="row">
        <div className="grow selectable">
          <h2 className="mono">{path}</h2>
          <p className="muted">{say(reason)}</p>
        </div>
        {hasSides && !isOpen && <Button onPress={onOpen}>{t("Compare")}</Button>}
      </div>
      {hasSides && isOpen && <Choice path={path} />}
      {!hasSides && <p className="muted small">{t("Mend the file, and it syncs again.")}</p>}
    </section>
  );
}

function Choice({ path }: { path: string }) {
  const [keeping, setKeeping] = useState<SyncSide>();
  const [failure, setFailure] = useState<Failure>();
  const { data: rows, error } = useCall("sync_diff", { path }, { enabled: !keeping });
  // After a success the buttons stay off, until the new status takes the card away.
  const settle = (keep: SyncSide) => {
    setKeeping(keep);
    call("settle_conflict", { path, keep }).catch((thrown) => {
      setFailure(asFailure(thrown));
      setKeeping(undefined);
    });
  };
  const isDisabled = !rows || !!keeping;
  return (
    <>
      {rows ? <Diff rows={rows} titles={[t("Mine"), t("Theirs")]} /> : !error && <Loading />}
      {!keeping && <FailureNotice failure={failure ?? error} />}
      <div className="sync-choices">
        <Button isDisabled={isDisabled} onPress={() => settle("mine")}>
          {t("Keep mine")}
        </Button>
        <Button isDisabled={isDisabled} onPress={() => settle("theirs")}>
          {t("Take theirs")}
        </Button>
      </div>
    </>
  );
}
