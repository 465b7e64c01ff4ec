import { useState } from "react";
import { ChecksSummary } from "../checks/results";
import { flushDrafts } from "../draft/drafts";
import type { Comparison } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Dialog, openDialog } from "../kit/dialogs";
import { Section } from "../kit/display";
import { TextInput } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { Diff } from "./Diff";

export async function askToRelease(id: string) {
  await flushDrafts();
  openDialog(<ReleaseDialog id={id} changes={await call("unreleased_changes", { id })} />);
}

function ReleaseDialog({ id, changes }: { id: string; changes: Comparison[] }) {
  const [note, setNote] = useState("");
  return (
    <Dialog
      wide
      title={t("Release to agents")}
      confirm={{ text: t("Release"), run: () => call("release", { id, note }) }}
    >
      <ChecksSummary id={id} />
      {numbered(changes).map(({ entry: { name, rows }, index }) => (
        <Section key={index} title={name}>
          <Diff rows={rows} titles={[t("What agents get now"), t("After the release")]} />
        </Section>
      ))}
      <TextInput
        label={t("Note")}
        placeholder={t("A note for the history (optional)")}
        value={note}
        onChange={setNote}
        autoFocus
      />
    </Dialog>
  );
}
