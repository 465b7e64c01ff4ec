// A field's text, with pills, underlines and a toolbar if it is a template.
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { usePreferences } from "../app/preferences";
import { useEditing, useFindings, useJumpTarget } from "../draft/context";
import type { Field, Tag } from "../host/bindings";
import { useLatest } from "../host/queries";
import { say, t } from "../i18n";
import { CodeEditor } from "./CodeEditor";
import { tagCompletion } from "./completion";
import { blockOf } from "./edits";
import { useLanguage } from "./languages";
import { pills, setTags } from "./pills";
import { useScope } from "./scope";
import { type FormRequest, TagPopover } from "./TagPopover";
import { TextFindings } from "./TextFindings";
import { type Braces, Toolbar, watchBraces } from "./Toolbar";

type Props = {
  field: Field;
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** `literal` has no tags; `line` is a template of one line, which takes values only. */
  mode: "template" | "literal" | "line";
  mimeType?: string;
  placeholder?: string;
  className?: string;
  /** Shown at the end of the toolbar. */
  footer?: ReactNode;
  onLeave?: () => void;
};

export function TemplateEditor({ field, mode, mimeType, footer, onLeave, ...editor }: Props) {
  const { draft, current } = useEditing();
  const [view, setView] = useState<EditorView>();
  const [form, setForm] = useState<FormRequest | null>(null);
  const [braces, setBraces] = useState<Braces | null>(null);
  const showSource = usePreferences((preferences) => preferences.showSource);
  const [scope, language] = [useScope(), useLanguage(mimeType)];
  const { value } = editor;
  const isInserting = !!form?.kind;

  const findings = useFindings(field);
  const unknown = findings.flatMap(({ unknownName }) => unknownName ?? []).join("\n");
  const extensions = useMemo(() => {
    if (mode === "literal") return language;
    const tooltip = ({ kind }: Tag) => {
      const variable = scope.variables.find(
        ({ name }) => kind.type === "value" && kind.name === name,
      );
      const tried = variable && (draft.store.getState().values[variable.name] || variable.default);
      return tried
        ? `${variable.name} = ${tried.slice(0, 300)}`
        : variable?.description || t("Click to change");
    };
    const open = (tag: Tag, anchor: Element) => {
      const isEnd = tag.kind.type.startsWith("end") || tag.kind.type === "else";
      setForm({ anchor, tag: (isEnd && view && blockOf(view, tag)[0]) || tag });
    };
    const isUnknown = ({ kind }: Tag) =>
      kind.type === "value" && unknown.split("\n").includes(kind.name);
    return [
      language,
      pills({ showSource, isUnknown, tooltip, open }),
      tagCompletion(
        scope,
        mode === "template" && view ? (kind) => setForm({ anchor: view.dom, kind }) : undefined,
      ),
      mode === "line" ? oneLine : [watchBraces(setBraces), tellOfSelection],
      isInserting ? markSelection : [],
    ];
  }, [mode, language, showSource, scope, unknown, view, draft, isInserting]);

  const read = useLatest(
    "template_tags",
    useMemo(() => (mode === "literal" ? null : { source: value }), [mode, value]),
  );
  useEffect(() => {
    if (view && read?.result && mode !== "literal")
      return whenNotComposing(view, () => {
        if (read.args.source === view.state.doc.toString())
          view.dispatch({ effects: setTags.of(read.result ?? []) });
      });
  }, [view, read, mode]);

  const underlines = current ? JSON.stringify(findings.filter(({ range }) => range)) : null;
  useEffect(() => {
    if (!view || !underlines) return;
    return whenNotComposing(view, () => {
      const clamp = (at = 0) => Math.min(at, view.state.doc.length);
      const diagnostics = (JSON.parse(underlines) as typeof findings).map(
        ({ range, severity, phrase }) => ({
          from: clamp(range?.[0]),
          to: clamp(range?.[1]),
          severity: severity === "warning" ? severity : ("error" as const),
          message: say(phrase),
        }),
      );
      view.dispatch(setDiagnostics(view.state, diagnostics));
    });
  }, [view, underlines]);

  useJumpTarget(field, (offset) => {
    view?.focus();
    const anchor = Math.min(offset ?? value.length, view?.state.doc.length ?? 0);
    view?.dispatch({ selection: { anchor }, scrollIntoView: true });
  });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the editor inside being left
    <div className="stack template" data-form-open={form ? true : undefined} onBlur={onLeave}>
      <CodeEditor {...editor} extensions={extensions} onView={setView} />
      {view && (
        <TextFindings
          view={view}
          findings={findings}
          tags={read?.result ?? []}
          scope={scope}
          isTemplate={mode !== "literal"}
        />
      )}
      {view && mode !== "line" && (mode === "template" || footer) && (
        <div className="row wrap template-toolbar">
          {mode === "template" && (
            <Toolbar view={view} scope={scope} braces={braces} openForm={setForm} />
          )}
          {footer}
        </div>
      )}
      {view && form && (
        <TagPopover view={view} scope={scope} request={form} onClose={() => setForm(null)} />
      )}
    </div>
  );
}

/** The browser hides the selection while the focus is in a form. */
const markSelection = EditorView.decorations.compute(["selection"], ({ selection: { main } }) =>
  Decoration.set(main.empty ? [] : Decoration.mark({ class: "target" }).range(main.from, main.to)),
);

const tellOfSelection = EditorView.editorAttributes.compute(["selection"], ({ selection }) => ({
  class: selection.main.empty ? "" : "has-selection",
}));

const oneLine = [
  Prec.high(keymap.of([{ key: "Enter", run: leave }])),
  EditorView.clipboardInputFilter.of((text) => text.trim()),
  EditorState.changeFilter.of((tr) => tr.newDoc.lines <= tr.startState.doc.lines),
];

/** Redrawing the line under an input method would end its composition. Returns a cancel. */
function whenNotComposing(view: EditorView, run: () => void): () => void {
  let timer: ReturnType<typeof setTimeout>;
  const attempt = () => {
    if (view.composing) timer = setTimeout(attempt, 100);
    else run();
  };
  attempt();
  return () => clearTimeout(timer);
}

function leave(view: EditorView): boolean {
  view.contentDOM.blur();
  return true;
}
