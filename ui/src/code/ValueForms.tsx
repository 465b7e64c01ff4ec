// Values, snippets, comments, and tags that have no form of their own.
import { useState } from "react";
import { useEditing } from "../draft/context";
import type { TagKind } from "../host/bindings";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { Checkbox, Labelled, Suggest, TextArea, TextInput } from "../kit/inputs";
import { useItems } from "../library/items";
import { insertTag, otherOccurrences, type Range, replaceTag, selectedText } from "./edits";
import { newArgument } from "./scope";
import { isNew, isUsable, NameField, TagForm, type TagFormProps } from "./TagForm";

const SUGGESTED_SNIPPETS = 50;

function put({ view, tag }: TagFormProps, kind: TagKind, others: Range[] = []): Promise<void> {
  return tag ? replaceTag(view, tag, kind) : insertTag(view, kind, others);
}

export function ValueForm(props: TagFormProps) {
  const { view, scope, tag } = props;
  const selected = tag ? "" : selectedText(view);
  const unused = scope.variables.find(
    ({ name }) => !view.state.doc.toString().includes(`{{ ${name} }}`),
  );
  const [name, setName] = useState(
    tag?.kind.type === "value" ? tag.kind.name : selected ? "" : (unused?.name ?? ""),
  );
  const others = tag ? [] : otherOccurrences(view);
  const [everywhere, setEverywhere] = useState(true);
  const run = async () => {
    await put(props, { type: "value", name }, everywhere ? others : []);
    const type = selected.includes("\n") ? "longText" : "text";
    if (isNew(scope, name))
      scope.declare?.(newArgument(name, { type, default: selected, required: !selected }));
  };
  return (
    <TagForm {...props} run={run} disabled={!isUsable(scope, name)}>
      <NameField
        text={scope.declare ? t("Argument") : t("Value")}
        scope={scope}
        value={name}
        onChange={setName}
      />
      {selected && isNew(scope, name) && (
        <p className="muted small">{t("The selected text becomes its default.")}</p>
      )}
      {others.length > 0 && (
        <Checkbox checked={everywhere} onChange={setEverywhere}>
          {plural(
            others.length,
            "Replace it in {count} other place too",
            "Replace it in {count} other places too",
          )}
        </Checkbox>
      )}
    </TagForm>
  );
}

export function SnippetForm(props: TagFormProps) {
  const { view, tag } = props;
  const { id } = useEditing().draft;
  const snippets = useItems((items) => items.present).filter(
    (item) => item.kind === "snippet" && item.id !== id,
  );
  const names = snippets.map((snippet) => snippet.name).filter(Boolean);
  const selected = tag ? "" : selectedText(view);
  const [name, setName] = useState(
    tag?.kind.type === "snippet" ? tag.kind.name : selected ? "" : (names[0] ?? ""),
  );
  const run = async () => {
    await put(props, {
      type: "snippet",
      name: selected ? await call("create_snippet", { name, text: selected }) : name,
    });
  };
  const offered = names.includes(name) ? names : names.filter((known) => known.includes(name));
  return (
    <TagForm {...props} run={run} disabled={selected ? !name.trim() : !names.includes(name)}>
      <Labelled text={selected ? t("Name") : t("Snippet")}>
        <Suggest
          label={t("Snippet")}
          className="mono"
          value={name}
          suggestions={selected ? [] : offered.slice(0, SUGGESTED_SNIPPETS)}
          onChange={setName}
          autoFocus
        />
      </Labelled>
      <p className="muted small">
        {selected
          ? t("The selected text moves to a new snippet, which other items can include too.")
          : t("To make a new snippet, select some text first.")}
      </p>
    </TagForm>
  );
}

export function CommentForm(props: TagFormProps) {
  const [text, setText] = useState(props.tag?.kind.type === "comment" ? props.tag.kind.text : "");
  return (
    <TagForm {...props} run={() => put(props, { type: "comment", text })}>
      <TextArea label={t("Note")} value={text} onChange={setText} autoFocus />
      <p className="muted small">{t("A note is for you and your team. Agents do not get it.")}</p>
    </TagForm>
  );
}

export function SourceForm(props: TagFormProps) {
  const kind = props.tag?.kind;
  const [source, setSource] = useState(kind && "source" in kind ? kind.source : "");
  if (!kind || !("source" in kind)) {
    return (
      <TagForm {...props}>
        <p>{t("Up to its end, braces are plain text and nothing is filled in.")}</p>
      </TagForm>
    );
  }
  return (
    <TagForm {...props} run={() => put(props, { ...kind, source })} disabled={!source.trim()}>
      <TextInput
        label={t("Jinja source")}
        className="mono"
        value={source}
        onChange={setSource}
        autoFocus
      />
    </TagForm>
  );
}
