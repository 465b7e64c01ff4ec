// Tags drawn as pills. They are decorations over the plain text, which they never change.
import {
  type EditorState,
  type Extension,
  Facet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import { Decoration, EditorView, keymap, WidgetType } from "@codemirror/view";
import type { Tag } from "../host/bindings";
import { pillLabel } from "./labels";

type PillOptions = {
  showSource: boolean;
  /** Whether the tag names something that is not defined. */
  isUnknown: (tag: Tag) => boolean;
  tooltip: (tag: Tag) => string;
  open: (tag: Tag, pill: Element) => void;
};

const pillOptions = Facet.define<PillOptions, PillOptions | undefined>({
  combine: ([first]) => first,
});

export const setTags = StateEffect.define<Tag[]>();

/** The host's tags, moved along by edits until it has read the text again. */
export const tagsField = StateField.define<Tag[]>({
  create: () => [],
  update(tags, { effects, changes, docChanged }) {
    const fresh = effects.find((effect) => effect.is(setTags));
    if (fresh || !docChanged) return fresh?.value ?? tags;
    return tags.flatMap((tag) => {
      const [from, to] = [changes.mapPos(tag.from, 1), changes.mapPos(tag.to, -1)];
      return to - from === tag.to - tag.from ? [{ ...tag, from, to }] : [];
    });
  },
});

class Pill extends WidgetType {
  constructor(
    readonly label: string,
    readonly tone: string,
  ) {
    super();
  }

  eq(other: Pill) {
    return other.label === this.label && other.tone === this.tone;
  }

  toDOM(view: EditorView) {
    const pill = document.createElement("span");
    pill.className = `pill tone-${this.tone}`;
    pill.textContent = this.label;
    const withTag = (use: (options: PillOptions, tag: Tag) => void) => () => {
      const at = view.posAtDOM(pill);
      const [options, tag] = [
        view.state.facet(pillOptions),
        view.state.field(tagsField).find((tag) => tag.from === at),
      ];
      if (options && tag) use(options, tag);
    };
    pill.onclick = withTag((options, tag) => {
      // Its tooltip would cover the form.
      pill.removeAttribute("title");
      options.open(tag, pill);
    });
    pill.onmouseenter = withTag((options, tag) => pill.setAttribute("title", options.tooltip(tag)));
    return pill;
  }
}

function decorate(state: EditorState) {
  const options = state.facet(pillOptions);
  const { from, to } = state.selection.main;
  const ranges = state.field(tagsField).map((tag) => {
    const isValue = tag.kind.type === "value" || tag.kind.type === "expression";
    const otherTone = tag.kind.type === "comment" ? "plain" : "logic";
    const tone = isValue ? (options?.isUnknown(tag) ? "warn" : "accent") : otherTone;
    const beingEdited = from > tag.from && to < tag.to;
    const decoration =
      options?.showSource || beingEdited
        ? Decoration.mark({ class: `toned tone-${tone} mono` })
        : Decoration.replace({ widget: new Pill(pillLabel(tag.kind), tone) });
    return decoration.range(tag.from, tag.to);
  });
  return Decoration.set(ranges);
}

const decorations = StateField.define({
  create: decorate,
  update: (old, tr) =>
    tr.docChanged || tr.selection || tr.effects.length || tr.reconfigured
      ? decorate(tr.state)
      : old,
  provide: (field) => [
    EditorView.decorations.from(field),
    // The caret steps over a pill, and Backspace takes it whole.
    EditorView.atomicRanges.of((view) =>
      view.state.field(field).update({ filter: (_from, _to, { spec }) => !!spec.widget }),
    ),
  ],
});

function openBesideCaret(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const tag = view.state.field(tagsField).find(({ from, to }) => from <= head && head <= to);
  if (tag) view.state.facet(pillOptions)?.open(tag, view.dom);
  return !!tag;
}

export function pills(options: PillOptions): Extension {
  return [
    tagsField,
    decorations,
    pillOptions.of(options),
    keymap.of([{ key: "Alt-Enter", run: openBesideCaret }]),
  ];
}
