// The table behind a URI template.
import { Plus, X } from "lucide-react";
import { TemplateEditor } from "../code/TemplateEditor";
import { useBody, useEditing } from "../draft/context";
import { FindingsToJumpTo } from "../fields/FieldFindings";
import type { KnownValues as Known } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { askForText, openDialog } from "../kit/dialogs";
import { Section } from "../kit/display";
import { CommitInput, Labelled, Segmented } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import { TableDialog } from "./TableDialog";

function cellText(cell: unknown): string {
  return typeof cell === "string" ? cell : cell == null ? "" : JSON.stringify(cell);
}

/** Typed text stays text, unless it is a boolean or the cell held a number, list or map before. */
function cellValue(text: string, old: unknown): unknown {
  if (text === "") return null;
  if (text !== "true" && text !== "false" && (typeof old === "string" || old == null)) return text;
  try {
    return JSON.stringify(JSON.parse(text)) === text ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

export function KnownValues() {
  const [{ uri, known }, changeBody] = useBody("resource");
  const variables = useEditing().preview?.variables ?? [];
  const change = (edit: (known: Known) => Partial<Known>, group?: string) =>
    changeBody(({ known }) => ({ known: { ...known, ...edit(known) } }), group);

  const addRow = () =>
    change(({ columns, rows }) => ({
      columns: [...new Set([...columns, ...variables])],
      rows: [...rows, []],
    }));
  const addColumn = () =>
    askForText({
      title: t("Name of the column"),
      hint: t("The content can then use it as row.NAME."),
      confirm: t("Add"),
      run: (name) => name && change(({ columns }) => ({ columns: [...columns, name] })),
    });
  const removeColumn = (index: number) =>
    change(({ columns, rows }) => ({
      columns: columns.toSpliced(index, 1),
      rows: rows.map((row) => row.toSpliced(index, 1)),
    }));
  const setCell = (row: number, column: number, text: string) =>
    change(({ columns, rows }) => {
      const cells: unknown[] = columns.map((_, index) => rows[row]?.[index] ?? null);
      return { rows: rows.with(row, cells.with(column, cellValue(text, cells[column]))) };
    });
  const paste = () =>
    openDialog(
      <TableDialog uri={uri} variables={variables} onTable={(table) => change(() => table)} />,
    );
  const rowTemplate = (
    key: "title" | "description",
    name: "rowTitle" | "rowDescription",
    label: string,
    placeholder: string,
  ) => (
    <Labelled text={label}>
      <div className="field line-field">
        <TemplateEditor
          field={{ name }}
          mode="line"
          className="line"
          label={label}
          placeholder={placeholder}
          value={known[key]}
          onChange={(text) => change(() => ({ [key]: text }), "text")}
        />
      </div>
    </Labelled>
  );

  return (
    <Section
      title={t("Known values")}
      hint={t("listed to clients and offered as completions")}
      actions={
        <Button look="link" onPress={paste}>
          {t("Paste or import CSV")}
        </Button>
      }
    >
      {known.rows.length > 0 && (
        <Paged entries={numbered(known.rows)} size={20} followsEnd>
          {(rows) => (
            <div className="framed known">
              <table className="table editable" style={{ minWidth: known.columns.length * 110 }}>
                <thead>
                  <tr>
                    {numbered(known.columns).map(({ entry, index }) => (
                      <th key={index} scope="col">
                        <div className="row">
                          <CommitInput
                            label={t("Name of the column")}
                            className="bare"
                            value={entry}
                            onCommit={(name) =>
                              change(({ columns }) => ({ columns: columns.with(index, name) }))
                            }
                          />
                          <Button
                            look="link"
                            className="on-hover"
                            icon={X}
                            label={t("Delete the column")}
                            onPress={() => removeColumn(index)}
                          />
                        </div>
                      </th>
                    ))}
                    <th className="row-end">
                      <Button
                        look="link"
                        icon={Plus}
                        label={t("Add a column")}
                        onPress={addColumn}
                      />
                    </th>
                  </tr>
                </thead>
                <tbody>
                  {rows.map(({ entry: cells, index: row }) => (
                    <tr key={row}>
                      {numbered(known.columns).map(({ entry: column, index }) => (
                        <td key={index}>
                          <CommitInput
                            label={`${column} ${row + 1}`}
                            className={`bare ${variables.includes(column) ? "mono" : ""}`}
                            value={cellText(cells[index])}
                            onCommit={(text) => setCell(row, index, text)}
                          />
                        </td>
                      ))}
                      <td>
                        <Button
                          look="link"
                          className="on-hover"
                          icon={X}
                          label={t("Delete the row")}
                          onPress={() => change(({ rows }) => ({ rows: rows.toSpliced(row, 1) }))}
                        />
                      </td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </div>
          )}
        </Paged>
      )}
      <div className="row">
        <Button look="link" icon={Plus} onPress={addRow}>
          {t("Add a row")}
        </Button>
        {known.rows.length === 0 && (
          <span className="muted small">
            {t("Without rows, any value is rendered and none is listed.")}
          </span>
        )}
      </div>
      <FindingsToJumpTo field={{ name: "rows" }} />
      {known.rows.length > 0 && (
        <div className="stack">
          {rowTemplate(
            "title",
            "rowTitle",
            t("Row title"),
            t("The resource's title and the row's values"),
          )}
          {rowTemplate(
            "description",
            "rowDescription",
            t("Row description"),
            t("The resource's description"),
          )}
          <Labelled text={t("Any other value")}>
            <Segmented
              label={t("Any other value")}
              value={known.renderOthers ? "render" : "refuse"}
              options={[
                ["refuse", t("Not found")],
                ["render", t("Render anyway")],
              ]}
              onChange={(choice) => change(() => ({ renderOthers: choice === "render" }))}
            />
          </Labelled>
        </div>
      )}
    </Section>
  );
}
