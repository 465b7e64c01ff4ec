// The agents side by side, for the open item.

import { Grid3x3, Share2 } from "lucide-react";
import { showView } from "../app/navigation";
import { Tokens } from "../fields/textTools";
import type { ClientView } from "../host/bindings";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge, Section } from "../kit/display";
import { numbered } from "../kit/lists";
import { Pending, Spans } from "./parts";
import { sharePage } from "./share";
import { type ClientViews, showClient } from "./views";

export function CompareTab(clients: ClientViews) {
  const actions = (
    <>
      <Button look="link" icon={Grid3x3} onPress={() => showView("clients")}>
        {t("All items")}
      </Button>
      <Button look="link" icon={Share2} onPress={sharePage}>
        {t("Share")}
      </Button>
    </>
  );
  return (
    <Pending {...clients}>
      <Section title={t("In each client")} actions={actions}>
        <div className="client-cards">
          {clients.views.map((view) => (
            <Card key={view.agent} view={view} />
          ))}
        </div>
      </Section>
    </Pending>
  );
}

function Card({ view }: { view: ClientView }) {
  const { name, verdict, screen, blocks, failure } = view;
  // A block that is all framing would crowd out the content.
  const content = blocks.filter(({ spans }) => spans.some(({ origin }) => origin !== "added"));
  return (
    <button
      type="button"
      className="framed padded stack client-card"
      onClick={() => showClient(view.agent)}
    >
      <span className="row">
        <b className="strong grow clip">{name}</b>
        <Badge tone={verdict.grade}>{say(verdict.text)}</Badge>
      </span>
      {screen && <code className="clip muted">{screen.command || screen.label}</code>}
      <span className="client-block">
        {failure && say(failure)}
        {numbered(content).map(({ entry, index }) => (
          <span key={index}>
            <Spans block={entry} />
            {"\n"}
          </span>
        ))}
      </span>
      <Tokens count={view.tokens} />
    </button>
  );
}
