// Rendered content. All of it is shown as text or as media from memory; none is parsed as markup.
import { FileText, Link } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { jumpTo, showItem } from "../app/navigation";
import { roleLook } from "../fields/messages";
import type { Contents, Field, Piece, RenderedMessage } from "../host/bindings";
import { bytes, t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge } from "../kit/display";
import { numbered } from "../kit/lists";
import { itemLabel, useItems } from "../library/items";

/** Laying out more than this on every keystroke would slow typing down. */
const SHOWN_CHARS = 8000;
const EMBEDDED_CHARS = 400;

type PiecesProps = {
  text: string;
  pieces: Piece[];
  field?: Field;
  limit?: number;
  className?: string;
};

/** With a `field`, a click goes to the source of what was clicked. */
export function Pieces({ text, pieces, field, limit = SHOWN_CHARS, className = "" }: PiecesProps) {
  const [whole, setWhole] = useState(false);
  let room = whole ? Infinity : limit;
  const shown = (
    pieces.length ? pieces : [{ text, substituted: false, snippet: null, source: 0 }]
  ).flatMap((piece) => {
    const cut = room > 0 ? [{ ...piece, text: piece.text.slice(0, room) }] : [];
    room -= piece.text.length;
    return cut;
  });
  const jump = ({ target }: MouseEvent) => {
    const piece = shown[Number((target as HTMLElement).dataset.piece)];
    const selection = getSelection();
    if (!piece || !field || selection?.type === "Range") return;
    const snippet = useItems
      .getState()
      .present.find((item) => item.kind === "snippet" && item.name === piece.snippet);
    if (snippet) showItem(snippet.id);
    else jumpTo(field, piece.source + (piece.substituted ? 0 : (selection?.anchorOffset ?? 0)));
  };
  return (
    <>
      {/* biome-ignore lint/a11y: a shortcut for the pointer; the editor itself is reached by Tab */}
      <div className={`selectable rendered ${className}`} onClick={jump}>
        {numbered(shown).map(({ entry: { text, substituted, snippet }, index }) => {
          const Tag = substituted ? "mark" : "span";
          return (
            <Tag
              key={index}
              data-piece={index}
              className={snippet ? "included" : ""}
              title={snippet ? t("snippet {name}", { name: snippet }) : undefined}
            >
              {text}
            </Tag>
          );
        })}
        {room < 0 && "…"}
      </div>
      {room < 0 && (
        <div>
          <Button look="link" onPress={() => setWhole(true)}>
            {t("Show all")}
          </Button>
        </div>
      )}
    </>
  );
}

function Media({ mimeType, base64 }: { mimeType: string; base64: string }) {
  const source = `data:${mimeType};base64,${base64}`;
  const size = (base64.length / 4) * 3 - (base64.slice(-2).match(/=/g)?.length ?? 0);
  return (
    <>
      {mimeType.startsWith("image/") && (
        <img className="media" src={source} alt={t("The image that is sent")} />
      )}
      {mimeType.startsWith("audio/") && (
        // biome-ignore lint/a11y/useMediaCaption: the user's own file has no captions to offer
        <audio className="media" src={source} preload="none" controls />
      )}
      <p className="muted small">
        {t("{type}, {size}, sent as base64", { type: mimeType, size: bytes(size) })}
      </p>
    </>
  );
}

export function ContentsView({
  contents: { data, mimeType },
  field,
  limit,
}: {
  contents: Contents;
  field?: Field;
  limit?: number;
}) {
  if (data.type === "blob") return <Media mimeType={mimeType} base64={data.base64} />;
  return (
    <Pieces text={data.text} pieces={data.pieces} field={field} limit={limit} className="mono" />
  );
}

export function MessageView({ message: { role, content, source } }: { message: RenderedMessage }) {
  const { text, tone } = roleLook(role);
  return (
    <div className="framed padded stack message">
      <div className="row">
        <Badge tone={tone}>{text}</Badge>
        {content.type === "resource" && (
          <>
            <FileText className="muted" aria-hidden />
            <code className="clip muted">{content.contents.uri}</code>
          </>
        )}
        {content.type === "link" && (
          <>
            <Link className="muted" aria-hidden />
            <code className="clip muted">{content.resource.uri}</code>
          </>
        )}
      </div>
      {content.type === "text" && (
        <Pieces
          text={content.text}
          pieces={content.pieces}
          field={{ name: "message", index: source }}
        />
      )}
      {content.type === "resource" && (
        <ContentsView contents={content.contents} limit={EMBEDDED_CHARS} />
      )}
      {content.type === "link" && content.resource.name !== content.resource.uri && (
        <p>
          <b className="strong">{itemLabel(content.resource)}</b> {content.resource.description}
        </p>
      )}
      {"base64" in content && <Media mimeType={content.mimeType} base64={content.base64} />}
    </div>
  );
}
