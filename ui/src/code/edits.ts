// Inserting and changing tags. The host writes their source.
import type { EditorView } from "@codemirror/view";
import type { Tag, TagKind } from "../host/bindings";
import { call } from "../host/call";
import { tagsField } from "./pills";

export function selectedText({ state }: EditorView): string {
  return state.sliceDoc(state.selection.main.from, state.selection.main.to);
}

/** Puts one tag in place of the selection. */
export async function insertTag(view: EditorView, kind: TagKind) {
  const [source = ""] = await call("tag_sources", { tags: [kind] });
  view.dispatch(view.state.replaceSelection(source));
}

/** Puts a block around the selection, which stays selected inside it. */
export async function wrapSelection(view: EditorView, opening: TagKind, closing: TagKind[]) {
  const [open = "", ...close] = await call("tag_sources", { tags: [opening, ...closing] });
  const { from, to } = view.state.selection.main;
  view.dispatch({
    changes: [
      { from, insert: open },
      { from: to, insert: close.join("") },
    ],
    selection: { anchor: from + open.length, head: to + open.length },
  });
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

export async function keepAsText(view: EditorView, from: number, to: number) {
  const insert = await call("keep_as_text", { text: view.state.sliceDoc(from, to) });
  view.dispatch({ changes: { from, to, insert } });
}
