// One agent: what the person sees, then what the model gets.

import { ChevronDown } from "lucide-react";
import { roleLook } from "../fields/messages";
import { Tokens } from "../fields/textTools";
import type { ClientView, Speaker } from "../host/bindings";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge, Notice, Section, type Tone } from "../kit/display";
import { numbered } from "../kit/lists";
import { Menu } from "../kit/Menu";
import { PersonSees } from "./PersonSees";
import { Pending, Spans } from "./parts";
import { type ClientViews, chooseClient, GRAVEST_FIRST, sentence, useChosenClient } from "./views";

export function ClientChooser({ views }: { views: ClientView[] }) {
  const chosen = useChosenClient();
  const entries = views.map(({ agent, name, verdict }) => ({
    text: name,
    aside: say(verdict.text),
    checked: agent === chosen,
    run: () => chooseClient(agent),
  }));
  const name = entries.find(({ checked }) => checked)?.text;
  return (
    name && (
      <Menu entries={entries} align="end">
        <Button>
          {name}
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
    )
  );
}

export function ClientTab(clients: ClientViews) {
  const { views, typed, onType } = clients;
  const agent = useChosenClient();
  const view = views.find((view) => view.agent === agent);
  return (
    <Pending {...clients}>
      {view?.screen && (
        <PersonSees
          screen={view.screen}
          own={typed?.agent === agent ? typed.text : undefined}
          onType={(text) => onType(text === null ? null : { agent, text })}
        />
      )}
      {view && <ModelGets view={view} />}
      <Section title={t("Other clients")}>
        <div className="row wrap client-chips">
          {views
            .filter((other) => other !== view)
            .map(({ agent, name, verdict }) => (
              <button
                key={agent}
                type="button"
                className={`badge tone-${verdict.grade}`}
                onClick={() => chooseClient(agent)}
              >
                {name} · {say(verdict.text)}
              </button>
            ))}
        </div>
      </Section>
    </Pending>
  );
}

function ModelGets({ view }: { view: ClientView }) {
  const { blocks, handled, notes, failure } = view;
  return (
    <Section title={t("What the model gets")} actions={<Tokens count={view.tokens} />}>
      {failure && <Notice tone="error">{say(failure)}</Notice>}
      {!failure && blocks.length === 0 && (
        <p className="muted">{t("Nothing yet. Messages appear here as you write them.")}</p>
      )}
      {blocks.length > 0 && (
        <div className="framed client-blocks">
          {numbered(blocks).map(({ entry: block, index }) => (
            <div key={index} className="client-block">
              {block.speaker !== blocks[index - 1]?.speaker && (
                <SpeakerBadge speaker={block.speaker} />
              )}
              {block.media && <Badge>{block.media}</Badge>}
              <p className="selectable">
                <Spans block={block} />
              </p>
              {block.abridged && <p className="muted small">{t("The rest is not shown here.")}</p>}
            </div>
          ))}
          {handled.map(({ number, excerpt, mark }) => (
            <div key={number} className="client-block row">
              <span className="muted small">{t("Message {number}", { number })}</span>
              <span className="grow clip">{excerpt}</span>
              <div className="row">
                <Badge tone={mark.grade}>{say(mark.text)}</Badge>
              </div>
            </div>
          ))}
        </div>
      )}
      {GRAVEST_FIRST.map((grade) => {
        const lines = notes
          .filter((note) => note.grade === grade)
          .map(({ text }) => sentence(text));
        return (
          lines.length > 0 && (
            <Notice key={grade} tone={grade}>
              {lines.join("\n")}
            </Notice>
          )
        );
      })}
      <p className="muted small">{say(view.basis)}</p>
    </Section>
  );
}

function SpeakerBadge({ speaker }: { speaker: Speaker }) {
  const { text, tone }: { text: string; tone: Tone } =
    speaker === "tool" ? { text: t("Tool result"), tone: "logic" } : roleLook(speaker);
  return <Badge tone={tone}>{text}</Badge>;
}
