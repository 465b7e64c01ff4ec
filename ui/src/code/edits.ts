// Inserting and changing tags. The host writes their source.
import type { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Tag, TagKind } from "../host/bindings";
import { call } from "../host/call";
import { tagsField } from "./pills";

export type Range = { from: number; to: number };

export function selectedText({ state }: EditorView): string {
  return state.sliceDoc(state.selection.main.from, state.selection.main.to);
}

/** A triple click takes the line break too, which an argument's value would not bring back. */
export function trimSelection(view: EditorView) {
  const [text, { from }] = [selectedText(view), view.state.selection.main];
  const anchor = from + text.length - text.trimStart().length;
  view.dispatch({ selection: { anchor, head: anchor + text.trim().length } });
}

/** Where else the selected words stand, apart from inside tags and text that is kept as written. */
export function otherOccurrences(view: EditorView): Range[] {
  const [text, selected] = [view.state.doc.toString(), view.state.selection.main];
  if (!selectedText(view).trim()) return [];
  const closed = view.state.field(tagsField).map((tag) => {
    const last = tag.kind.type === "literal" ? blockOf(view, tag).at(-1) : tag;
    return { from: tag.from, to: last?.to ?? tag.to };
  });
  const words = selectedText(view).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return [...text.matchAll(new RegExp(`(?<!\\w)${words}(?!\\w)`, "g"))]
    .map(({ index }) => ({ from: index, to: index + selected.to - selected.from }))
    .filter(({ from, to }) => [selected, ...closed].every((it) => to <= it.from || it.to <= from));
}

function isKept({ state }: EditorView, at: number): boolean {
  return state.field(tagsField).findLast((tag) => tag.to <= at)?.kind.type === "literal";
}

/** A tag would be mere text where text is kept as written, so that ends before it and goes on after. */
async function working(view: EditorView, source: string, from: number, to = from) {
  const [opens, closes] = [isKept(view, from), isKept(view, to)];
  if (!opens && !closes) return source;
  const [end, start] = await call("tag_sources", {
    tags: [{ type: "endLiteral" }, { type: "literal" }],
  });
  return `${opens ? end : ""}${source}${closes ? start : ""}`;
}

/** Puts one tag in place of the selection, and of each of `others`. */
export async function insertTag(view: EditorView, kind: TagKind, others: Range[] = []) {
  const [insert = ""] = await call("tag_sources", { tags: [kind] });
  const { from, to } = view.state.selection.main;
  view.dispatch(view.state.replaceSelection(await working(view, insert, from, to)), {
    changes: others.map((range) => ({ ...range, insert })),
  });
}

/** Puts a block around the selection, which stays selected inside it. */
export async function wrapSelection(view: EditorView, opening: TagKind, closing: TagKind[]) {
  const sources = await call("tag_sources", { tags: [opening, ...closing] });
  const { from, to } = view.state.selection.main;
  const linesEnd = endOfSelectedLines(view.state);
  // A tag on a line of its own leaves no line behind.
  const ownLines = linesEnd && !isKept(view, from) && !isKept(view, linesEnd);
  const [first = "", ...rest] = sources.map((source) => (ownLines ? `${source}\n` : source));
  const open = await working(view, first, from);
  view.dispatch({
    changes: [
      { from, insert: open },
      { from: linesEnd ?? to, insert: await working(view, rest.join(""), linesEnd ?? to) },
    ],
    selection: { anchor: from + open.length, head: to + open.length },
  });
}

/** If whole lines are selected, where the text after them starts. A paragraph takes its gap along. */
function endOfSelectedLines({ doc, selection }: EditorState): number | undefined {
  const { from, to, empty } = selection.main;
  const [first, last] = [doc.lineAt(from), doc.lineAt(Math.max(from, to - 1))];
  if (empty || from !== first.from || to < last.to || last.number === doc.lines) return;
  const next = doc.line(last.number + 1);
  const isParagraph = first.number === 1 || doc.line(first.number - 1).length === 0;
  return isParagraph && next.length === 0 && next.number < doc.lines ? next.to + 1 : next.from;
}

/** The condition or repeat that opens at `from`, if it has no end. */
export function unendedAt(view: EditorView, from: number): Tag | undefined {
  const tag = view.state.field(tagsField, false)?.find((tag) => tag.from === from);
  if (tag?.kind.type !== "if" && tag?.kind.type !== "repeat") return;
  return blockOf(view, tag).some(({ kind }) => kind.type.startsWith("end")) ? undefined : tag;
}

/** At the caret, which is where an end was just deleted; or else at the end of the text. */
export async function addEnd(view: EditorView, tag: Tag) {
  const type = tag.kind.type === "if" ? "endIf" : "endRepeat";
  const [insert] = await call("tag_sources", { tags: [{ type }] });
  const { head } = view.state.selection.main;
  const isInside = blockOf(view, tag).every(({ to }) => to < head);
  view.dispatch({ changes: { from: isInside ? head : view.state.doc.length, insert } });
}

/** The tags of the block that `tag` is part of, in order; for a lone tag, that one. */
export function blockOf(view: EditorView, tag: Tag): Tag[] {
  return view.state.field(tagsField).filter((other) => other.block === tag.block);
}

/** Replaces a tag. For a condition, `otherwise` says whether its block is to have an else. */
export async function replaceTag(view: EditorView, tag: Tag, kind: TagKind, otherwise?: boolean) {
  const [source, elseSource] = await call("tag_sources", { tags: [kind, { type: "else" }] });
  const changes = [{ from: tag.from, to: tag.to, insert: source }];
  const part = (type: TagKind["type"]) => blockOf(view, tag).find(({ kind }) => kind.type === type);
  const [elseTag, end] = [part("else"), part("endIf")];
  if (otherwise && !elseTag && end)
    changes.push({ from: end.from, to: end.from, insert: elseSource });
  if (otherwise === false && elseTag && end)
    changes.push({ from: elseTag.from, to: end.from, insert: "" });
  view.dispatch({ changes });
}

/** Removes a tag, and the rest of its block if it opens one. The text between them stays. */
export function removeTag(view: EditorView, tag: Tag) {
  const block = blockOf(view, tag);
  view.dispatch({
    changes: (block[0]?.from === tag.from ? block : [tag]).map(({ from, to }) => ({ from, to })),
  });
}

export async function keepAsText(view: EditorView, ranges: Range[]) {
  const changes = ranges.map(async ({ from, to }) => ({
    from,
    to,
    insert: await call("keep_as_text", { text: view.state.sliceDoc(from, to) }),
  }));
  view.dispatch({ changes: await Promise.all(changes) });
}
