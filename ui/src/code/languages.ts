// Highlighting by MIME type. A language is loaded when it is first shown.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { useEffect, useState } from "react";

const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.heading, tags.strong], fontWeight: "700" },
    { tag: tags.emphasis, fontStyle: "italic" },
    {
      tag: [tags.propertyName, tags.keyword, tags.tagName, tags.definition(tags.variableName)],
      color: "var(--logic)",
    },
    { tag: [tags.string, tags.link], color: "var(--live)" },
    {
      tag: [tags.number, tags.bool, tags.null, tags.atom, tags.attributeName],
      color: "var(--warn)",
    },
    { tag: [tags.comment, tags.meta, tags.processingInstruction], color: "var(--text-3)" },
  ]),
);

const stream = StreamLanguage.define.bind(StreamLanguage);

const LANGUAGES: [RegExp, () => Promise<Extension>][] = [
  // The stream parser, unlike the grammar, keeps its colours around a template's tags.
  [/json/, async () => stream((await import("@codemirror/legacy-modes/mode/javascript")).json)],
  [/markdown/, async () => (await import("@codemirror/lang-markdown")).markdownLanguage],
  [/html/, async () => stream((await import("@codemirror/legacy-modes/mode/xml")).html)],
  [/xml/, async () => stream((await import("@codemirror/legacy-modes/mode/xml")).xml)],
  [/yaml/, async () => stream((await import("@codemirror/legacy-modes/mode/yaml")).yaml)],
  [/toml/, async () => stream((await import("@codemirror/legacy-modes/mode/toml")).toml)],
  [/css/, async () => stream((await import("@codemirror/legacy-modes/mode/css")).css)],
  [/sql/, async () => stream((await import("@codemirror/legacy-modes/mode/sql")).standardSQL)],
  [/python/, async () => stream((await import("@codemirror/legacy-modes/mode/python")).python)],
  [/rust/, async () => stream((await import("@codemirror/legacy-modes/mode/rust")).rust)],
  [/x-go/, async () => stream((await import("@codemirror/legacy-modes/mode/go")).go)],
  [/x-sh/, async () => stream((await import("@codemirror/legacy-modes/mode/shell")).shell)],
  [
    /(java|type)script/,
    async () => stream((await import("@codemirror/legacy-modes/mode/javascript")).typescript),
  ],
];

const PLAIN: Extension = [];

export function useLanguage(mimeType = ""): Extension {
  const load = LANGUAGES.find(([pattern]) => pattern.test(mimeType.toLowerCase()))?.[1];
  const [loaded, setLoaded] = useState<{ load: typeof load; language: Extension }>();
  useEffect(() => {
    load?.().then((language) => setLoaded({ load, language: [language, colours] }));
  }, [load]);
  return loaded && loaded.load === load ? loaded.language : PLAIN;
}
