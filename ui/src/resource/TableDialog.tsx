import { useState } from "react";
import type { Table } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { DropZone } from "../kit/DropZone";
import { closeDialog, Dialog } from "../kit/dialogs";
import { withChosenPath } from "../kit/files";
import { TextArea } from "../kit/inputs";

type Props = { uri: string; variables: string[]; onTable: (table: Table) => void };

export function TableDialog({ uri, variables, onTable }: Props) {
  const [text, setText] = useState("");
  const fromFile = async (path: string) => {
    onTable(await call("read_table", { path, uri }));
    closeDialog();
  };
  return (
    <Dialog
      title={t("Paste or import CSV")}
      extra={<Button onPress={() => withChosenPath("table", fromFile)}>{t("From a file…")}</Button>}
      confirm={{
        text: t("Replace the table"),
        disabled: !text.trim(),
        run: async () => onTable(await call("parse_table", { text, uri })),
      }}
    >
      <p className="muted">
        {t("Paste CSV, or cells copied from a spreadsheet. One heading must be “{name}”.", {
          name: variables[0] ?? "",
        })}
      </p>
      <DropZone onDrop={([path]) => path && fromFile(path)}>
        <TextArea
          label={t("Table")}
          className="mono bare"
          rows={8}
          placeholder={[...variables, "name"].join(",")}
          value={text}
          onChange={setText}
          autoFocus
        />
      </DropZone>
    </Dialog>
  );
}
