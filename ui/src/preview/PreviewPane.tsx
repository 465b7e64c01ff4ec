import { Copy } from "lucide-react";
import { useState } from "react";
import { SaveAsCheck } from "../checks/ExampleDialog";
import { ClientChooser, ClientTab } from "../clients/ClientTab";
import { CompareTab } from "../clients/CompareTab";
import { useClientViews, useTurnToClient } from "../clients/views";
import { useScope } from "../code/scope";
import { useDraftState, useEditing } from "../draft/context";
import { TokenCount } from "../editor/textTools";
import type { Failure, Output } from "../host/bindings";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { FailureNotice, Notice, Section } from "../kit/display";
import { Labelled, Segmented } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { copy } from "../kit/Toasts";
import { RunTab } from "../run/RunTab";
import { ContentsView, MessageView, Pieces } from "./content";
import { textOf } from "./messages";
import { AddressTester, ClientPicker, Watchers } from "./resource";
import { ValueInput } from "./ValueInput";
import "./preview.css";

export type PreviewTab = "result" | "client" | "compare" | "json" | "run";

type Props = { tab: PreviewTab; onTab: (tab: PreviewTab) => void; failure?: Failure };

export function PreviewPane({ tab, onTab, failure }: Props) {
  const { kind } = useEditing().item.body;
  const shown = kind === "snippet" || (kind === "resource" && tab === "run") ? "result" : tab;
  const clients = useClientViews(shown === "client" || shown === "compare");
  useTurnToClient(() => onTab("client"));
  return (
    <aside className="aside" aria-label={t("Preview")}>
      {kind !== "snippet" && (
        <div className="row wrap preview-tabs">
          <Segmented
            label={t("Preview")}
            value={shown}
            options={[
              ["result", kind === "prompt" ? t("Messages") : t("Content")],
              ["client", t("Client")],
              ["compare", t("Compare")],
              ["json", "JSON"],
              ...(kind === "prompt" ? [["run", t("Run")] as const] : []),
            ]}
            onChange={onTab}
          />
          {tab === "client" && <ClientChooser views={clients.views} />}
        </div>
      )}
      {kind === "resource" ? <AddressTester /> : <TryIt />}
      <FailureNotice failure={failure} />
      {shown === "result" && <Result />}
      {shown === "client" && <ClientTab {...clients} />}
      {shown === "compare" && <CompareTab {...clients} />}
      {shown === "json" && <Json />}
      {shown === "run" && <RunTab />}
      {kind === "resource" && shown === "result" && (
        <>
          <ClientPicker />
          <Watchers />
        </>
      )}
    </aside>
  );
}

function TryIt() {
  const {
    draft: { store },
    item,
  } = useEditing();
  const values = useDraftState((state) => state.values);
  const { variables } = useScope();
  if (variables.length === 0) return null;
  return (
    <Section title={t("Try it")} actions={item.body.kind === "prompt" && <SaveAsCheck />}>
      {numbered(variables).map(({ entry: argument, index }) => (
        <Labelled key={index} text={argument.name} mono>
          <ValueInput
            label={argument.name}
            argument={argument}
            value={Object.hasOwn(values, argument.name) ? (values[argument.name] ?? "") : ""}
            onChange={(value) => store.setState({ values: { ...values, [argument.name]: value } })}
          />
        </Labelled>
      ))}
    </Section>
  );
}

function Json() {
  const { preview, item } = useEditing();
  const json = preview?.json ?? "";
  return (
    <Section
      title={t("The reply to {method}", {
        method: item.body.kind === "prompt" ? "prompts/get" : "resources/read",
      })}
      actions={
        <Button look="link" icon={Copy} onPress={() => copy(json)}>
          {t("Copy")}
        </Button>
      }
    >
      <pre className="framed padded wire">{json}</pre>
    </Section>
  );
}

function Result() {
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
