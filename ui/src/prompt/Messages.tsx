import {
  AudioLines,
  Copy,
  FileText,
  Image,
  Link,
  type LucideIcon,
  Plus,
  Repeat2,
  Trash2,
} from "lucide-react";
import { jumpTo } from "../app/navigation";
import { TemplateEditor } from "../code/TemplateEditor";
import { useBody, useEditing, useIsInvalid } from "../draft/context";
import { FieldFindings } from "../fields/FieldFindings";
import { roleLook, textOf } from "../fields/messages";
import { SourceSwitch, TokenCount } from "../fields/textTools";
import { Upload } from "../fields/Upload";
import { UriField } from "../fields/UriField";
import type { Block, Message } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Section } from "../kit/display";
import { moved, numbered, patched } from "../kit/lists";
import { MoreMenu } from "../kit/Menu";
import { type Order, Sortable, useSortableEntry } from "../kit/Sortable";

type BlockKind = { blank: Block; icon: LucideIcon; short: string; long: string };

function blockKinds(): Record<Block["type"], BlockKind> {
  return {
    text: { blank: { type: "text", text: "" }, icon: Plus, short: t("Text"), long: t("Text") },
    resource: {
      blank: { type: "resource", uri: "" },
      icon: FileText,
      short: t("Resource"),
      long: t("Embedded resource"),
    },
    link: {
      blank: { type: "link", uri: "" },
      icon: Link,
      short: t("Link"),
      long: t("Link to a resource"),
    },
    image: {
      blank: { type: "image", file: null },
      icon: Image,
      short: t("Image"),
      long: t("Image"),
    },
    audio: {
      blank: { type: "audio", file: null },
      icon: AudioLines,
      short: t("Audio"),
      long: t("Audio"),
    },
  };
}

export function Messages() {
  const [{ messages }, change] = useBody("prompt");
  const order: Order = {
    count: messages.length,
    move: (from, index) => {
      change((prompt) => ({ messages: moved(prompt.messages, from, index) }));
      jumpTo({ name: "message", index });
    },
  };
  const add = (block: Block) => {
    change((prompt) => ({ messages: [...prompt.messages, { role: "user", block }] }));
    jumpTo({ name: "message", index: messages.length });
  };
  return (
    <Section title={t("Messages")} actions={<SourceSwitch />}>
      <Sortable order={order}>
        {numbered(messages).map(({ entry, index }) => (
          <MessageCard
            key={`${index}-${entry.block.type}`}
            message={entry}
            index={index}
            order={order}
          />
        ))}
      </Sortable>
      <fieldset className="row wrap add-message" aria-label={t("Add a message")}>
        {Object.values(blockKinds()).map(({ blank, icon, short }) => (
          <Button
            key={blank.type}
            look={blank.type === "text" ? "plain" : "quiet"}
            icon={icon}
            onPress={() => add(blank)}
          >
            {short}
          </Button>
        ))}
      </fieldset>
    </Section>
  );
}

function MessageCard({ message, index, order }: { message: Message; index: number; order: Order }) {
  const [, change] = useBody("prompt");
  const output = useEditing().preview?.output;
  const { props, grip, moves } = useSortableEntry(index, order);
  const { role, block } = message;
  const field = { name: "message", index } as const;
  const label = t("Message {number}", { number: index + 1 });

  const edit = (changes: Partial<Message>, group?: string) =>
    change((prompt) => ({ messages: patched(prompt.messages, index, changes) }), group);
  const replace = (...entries: Message[]) =>
    change((prompt) => ({ messages: prompt.messages.toSpliced(index, 1, ...entries) }));
  const switchRole = () => edit({ role: role === "user" ? "assistant" : "user" });
  const rendered =
    output?.type === "prompt" ? output.messages.filter(({ source }) => source === index) : [];
  return (
    <fieldset
      {...props}
      className={`field card ${useIsInvalid(field) ? "invalid" : ""}`}
      aria-label={label}
    >
      <div className="row card-head">
        {grip}
        <button
          type="button"
          className={`badge role tone-${roleLook(role).tone}`}
          title={t("Switch role")}
          onClick={switchRole}
        >
          {roleLook(role).text}
        </button>
        <span className="grow clip muted">{blockKinds()[block.type].long}</span>
        <TokenCount texts={rendered.map(({ content }) => textOf(content))} />
        <MoreMenu
          label={t("Message actions")}
          entries={[
            { text: t("Switch role"), icon: Repeat2, run: switchRole },
            ...moves,
            { text: t("Duplicate"), icon: Copy, run: () => replace(message, message) },
            "separator",
            { text: t("Delete"), icon: Trash2, danger: true, run: () => replace() },
          ]}
        />
      </div>
      <div className="stack card-body">
        {block.type === "text" && (
          <TemplateEditor
            field={field}
            mode="template"
            label={label}
            placeholder={
              role === "user" ? t("What should the model do?") : t("How the model's answer begins")
            }
            value={block.text}
            onChange={(text) => edit({ block: { ...block, text } }, "text")}
          />
        )}
        {"uri" in block && (
          <UriField
            field={field}
            value={block.uri}
            onChange={(uri) => edit({ block: { ...block, uri } }, "text")}
          />
        )}
        {"file" in block && (
          <Upload
            purpose={block.type}
            file={block.file}
            onChange={(file) => edit({ block: { ...block, file } })}
          />
        )}
        {"file" in block && <FieldFindings field={field} />}
      </div>
    </fieldset>
  );
}
