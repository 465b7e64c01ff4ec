import { useState } from "react";
import { useEditing } from "../draft/context";
import { textOf } from "../fields/messages";
import { TokenCount } from "../fields/textTools";
import type { Output } from "../host/bindings";
import { say, t } from "../i18n";
import { Notice, Section } from "../kit/display";
import { numbered } from "../kit/lists";
import { ContentsView, MessageView, Pieces } from "./content";

export function Result() {
  const { preview, item } = useEditing();
  // While a tag is half typed, the last result stays, faded, rather than flickering away.
  const [last, setLast] = useState<Output | null>(null);
  if (preview?.output && preview.output !== last) setLast(preview.output);
  const refusal = preview?.findings.find(({ severity }) => severity !== "warning");
  const failure = preview?.failure && (refusal?.phrase ?? preview.failure.phrase);
  const output = failure && !refusal ? null : last;
  const title = {
    prompt: t("What the model gets"),
    resource: t("What a read returns"),
    skill: t("What a read returns"),
    snippet: t("What it adds"),
  }[item.body.kind];
  return (
    <Section title={title} actions={<TokenCount texts={textsOf(output)} />}>
      {output && (
        <div className={`stack result ${failure ? "stale" : ""}`} inert={!!failure}>
          <OutputView output={output} />
        </div>
      )}
      {failure && (
        <Notice tone={refusal?.severity === "incomplete" ? "plain" : "error"}>
          {say(failure)}
        </Notice>
      )}
    </Section>
  );
}

function OutputView({ output }: { output: Output }) {
  if (output.type === "snippet")
    return (
      <div className="framed padded">
        <Pieces text="" pieces={output.pieces} field={{ name: "content" }} />
      </div>
    );
  if (output.type === "resource") {
    return numbered(output.contents).map(({ entry, index }) => (
      <div key={index} className="framed padded stack">
        {output.contents.length > 1 && <code className="muted clip">{entry.uri}</code>}
        <ContentsView contents={entry} field={index === 0 ? { name: "content" } : undefined} />
      </div>
    ));
  }
  if (output.messages.length === 0)
    return <p className="muted">{t("Nothing yet. Messages appear here as you write them.")}</p>;
  return numbered(output.messages).map(({ entry, index }) => (
    <MessageView key={index} message={entry} />
  ));
}

function textsOf(output: Output | null): string[] {
  if (output?.type === "prompt") return output.messages.map(({ content }) => textOf(content));
  if (output?.type === "resource")
    return output.contents.map((contents) => textOf({ type: "resource", contents }));
  return output ? [output.pieces.map(({ text }) => text).join("")] : [];
}
