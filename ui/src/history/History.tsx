import { Tag, Undo2 } from "lucide-react";
import { useState } from "react";
import { useEditing } from "../draft/context";
import type { Author, Revision } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { askForText } from "../kit/dialogs";
import { Ago, Badge, FailureNotice, Loading, Section } from "../kit/display";
import { Select } from "../kit/inputs";
import { Paged } from "../kit/Paged";
import { Diff } from "./Diff";

const revisionName = ({ number }: Revision) => t("Revision {number}", { number });

function authorWords(author: Author): string {
  return {
    studio: t("Edited here"),
    script: t("Set by a script"),
    import: t("From a file"),
    rename: t("Followed a rename"),
    restore: t("Restored"),
    copy: t("Copied"),
  }[author];
}

export function History() {
  const {
    draft,
    detail: { summary },
  } = useEditing();
  const { data: revisions, error } = useCall("history", { id: draft.id });
  const [picked, setPicked] = useState<{ shown?: number; against?: number }>({});
  if (!revisions) return error ? <FailureNotice failure={error} /> : <Loading />;

  const shown = revisions.find(({ id }) => id === picked.shown) ?? revisions[0];
  const against =
    revisions.find(({ id }) => id === picked.against) ??
    revisions.find(({ id }) => id < (shown?.id ?? 0));
  const name = (revision: Revision) =>
    askForText({
      title: t("Name revision {number}", { number: revision.number }),
      initial: revision.label,
      confirm: t("Apply"),
      run: (label) => call("label_revision", { id: draft.id, revision: revision.id, label }),
    });
  const restore = async (revision: Revision) => {
    await draft.flush();
    await call("restore_revision", { id: draft.id, revision: revision.id });
    setPicked({});
  };
  return (
    <>
      <Section title={t("Revisions")} hint={t("a run of typing is one")}>
        <Paged entries={revisions} size={8}>
          {(page) => (
            <ul className="framed divided revisions">
              {page.map((revision) => (
                <li key={revision.id} className="row" aria-current={revision === shown}>
                  <button
                    type="button"
                    className="row grow"
                    onClick={() => setPicked({ shown: revision.id })}
                  >
                    <b className="strong">{revisionName(revision)}</b>
                    <span className={`clip ${revision.label ? "" : "muted"}`}>
                      {revision.label || authorWords(revision.author)}
                    </span>
                    {revision.id === summary.served && summary.mode !== "hidden" && (
                      <Badge tone="live">{t("Served")}</Badge>
                    )}
                    <span className="grow" />
                    <span className="muted small">
                      <Ago seconds={revision.savedAt} />
                    </span>
                  </button>
                  <Button
                    look="link"
                    icon={Tag}
                    label={t("Name revision {number}", { number: revision.number })}
                    onPress={() => name(revision)}
                  />
                  <Button
                    look="link"
                    icon={Undo2}
                    label={t("Restore revision {number}", { number: revision.number })}
                    isDisabled={revision.id === summary.draft}
                    onPress={() => restore(revision)}
                  >
                    {t("Restore")}
                  </Button>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </Section>
      {shown && (
        <Section
          title={revisionName(shown)}
          actions={
            revisions.length > 1 && (
              <>
                <span className="muted small">{t("Compared with")}</span>
                <Select
                  label={t("Compared with")}
                  value={String(against?.id ?? "")}
                  options={[
                    ...(against ? [] : [["", t("Nothing")] as const]),
                    ...revisions
                      .filter((other) => other !== shown)
                      .map(
                        (other) =>
                          [String(other.id), `${revisionName(other)} ${other.label}`] as const,
                      ),
                  ]}
                  onChange={(id) => setPicked({ shown: shown.id, against: Number(id) })}
                />
              </>
            )
          }
        >
          <Comparison old={against} shown={shown} />
        </Section>
      )}
    </>
  );
}

function Comparison({ old, shown }: { old?: Revision; shown: Revision }) {
  const { data, error } = useCall(
    "compare",
    { old: old?.id ?? null, new: shown.id },
    { follows: "nothing", keep: true },
  );
  return data ? (
    <Diff rows={data.rows} titles={[old ? revisionName(old) : t("Nothing"), revisionName(shown)]} />
  ) : (
    <FailureNotice failure={error} />
  );
}
