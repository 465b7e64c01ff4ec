// What is wrong with a text, under it, each with its remedy.
import type { EditorView } from "@codemirror/view";
import type { Finding, Tag } from "../host/bindings";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Notice } from "../kit/display";
import { addEnd, keepAsText, unendedAt } from "./edits";
import { tagsField } from "./pills";
import { newArgument, type Scope } from "./scope";

const SHOWN = 4;

type Props = {
  view: EditorView;
  findings: Finding[];
  tags: Tag[];
  scope: Scope;
  isTemplate: boolean;
};

export function TextFindings({ view, findings, tags, scope: { declare }, isTemplate }: Props) {
  const written = findings.filter(({ severity }) => severity !== "incomplete");
  const distinct = new Map(written.map((finding) => [say(finding.phrase), finding]));
  return [...distinct].slice(0, SHOWN).map(([text, { severity, unknownName, range }]) => (
    <div key={text} className="finding">
      <Notice
        tone={severity === "error" ? "error" : "warn"}
        actions={
          <>
            {unknownName && declare && (
              <Button onPress={() => declare(newArgument(unknownName, { required: true }))}>
                {t("Make it an argument")}
              </Button>
            )}
            {isTemplate && unknownName && valuesNamed(tags, unknownName).length > 0 && (
              <Button
                onPress={() =>
                  keepAsText(view, valuesNamed(view.state.field(tagsField), unknownName))
                }
              >
                {t("Keep as text")}
              </Button>
            )}
            {isTemplate && range && severity === "error" && <Remedy view={view} range={range} />}
          </>
        }
      >
        {text}
      </Notice>
    </div>
  ));
}

function valuesNamed(tags: Tag[], name: string): Tag[] {
  return tags.filter(({ kind }) => kind.type === "value" && kind.name === name);
}

function Remedy({ view, range: [from, to] }: { view: EditorView; range: [number, number] }) {
  const unended = unendedAt(view, from);
  return unended ? (
    <Button onPress={() => addEnd(view, unended)}>{t("Add its end")}</Button>
  ) : (
    <Button onPress={() => keepAsText(view, [{ from, to: Math.min(to, view.state.doc.length) }])}>
      {t("Keep as text")}
    </Button>
  );
}
