// CodeMirror as a controlled input. It keeps no history: the draft's undo covers it.
import { standardKeymap } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder as placeholderText } from "@codemirror/view";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import "./code.css";

const fromOutside = Annotation.define<true>();

/** CodeMirror would take a drag for moving a selection that is no longer shown. */
const dropUnseenSelection = EditorView.domEventHandlers({
  mousedown({ shiftKey }, view) {
    if (!shiftKey && !getSelection()?.rangeCount)
      view.dispatch({ selection: { anchor: view.state.selection.main.head } });
  },
});

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** Memoised. */
  extensions: Extension;
  onView: (view: EditorView) => void;
  placeholder?: string;
  className?: string;
};

export function CodeEditor({
  label,
  value,
  onChange,
  extensions,
  onView,
  placeholder = "",
  className = "",
}: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [options] = useState(() => new Compartment());
  const shown = useRef(value);

  const typed = useEffectEvent((text: string) => {
    shown.current = text;
    onChange(text);
  });
  const create = useEffectEvent((parent: HTMLElement) => {
    const view = new EditorView({
      parent,
      doc: value,
      extensions: [
        // Otherwise CRLF would become LF on the first keystroke, and the host's offsets would be off.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
        EditorView.lineWrapping,
        dropUnseenSelection,
        options.of([]),
        keymap.of(standardKeymap),
        EditorView.updateListener.of((update) => {
          const own =
            update.docChanged && !update.transactions.some((tr) => tr.annotation(fromOutside));
          if (own) typed(update.state.doc.toString());
        }),
      ],
    });
    shown.current = value;
    setView(view);
    onView(view);
    return view;
  });

  useLayoutEffect(() => {
    const view = create(parent.current as HTMLElement);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const named = EditorView.contentAttributes.of({ "aria-label": label });
    view?.dispatch({
      effects: options.reconfigure([extensions, named, placeholderText(placeholder)]),
    });
  }, [view, options, extensions, label, placeholder]);

  useEffect(() => {
    if (!view || value === shown.current) return;
    // Replacing only what differs leaves the caret, the selection and the scroll where they were.
    const changes = diff(shown.current, value, { scanLimit: 2000 }).map(
      ({ fromA, toA, fromB, toB }) => ({
        from: fromA,
        to: toA,
        insert: value.slice(fromB, toB),
      }),
    );
    shown.current = value;
    view.dispatch({ changes, annotations: fromOutside.of(true) });
  }, [view, value]);

  return <div ref={parent} className={`code ${className}`} />;
}
