// A conflict in a plan: the two versions, and which of them to keep.
import { useState } from "react";
import { Diff } from "../history/Diff";
import type { ImportChoice, ReportEntry } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Segmented } from "../kit/inputs";
import type { Choosing } from "./choices";

export function Conflict({ entry, choices, choose }: Choosing & { entry: ReportEntry }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="import-conflict stack">
      <div className="row">
        <Segmented<ImportChoice | "later">
          label={t("The conflict of {name}", { name: entry.name })}
          value={choices.get(entry) ?? "later"}
          onChange={(choice) => choose([entry], choice === "later" ? undefined : choice)}
          options={[
            ["later", t("Decide later")],
            ["mine", t("Keep the workspace's")],
            ["theirs", t("Take the file's")],
          ]}
        />
        <Button look="link" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
          {t("Compare")}
        </Button>
      </div>
      {isOpen && <Diff rows={entry.diff} titles={[t("The workspace's"), t("The file's")]} />}
    </div>
  );
}
