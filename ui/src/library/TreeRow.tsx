import { ChevronRight, CircleAlert, Folder, FolderOpen, Plus } from "lucide-react";
import type { MouseEvent } from "react";
import type { ItemSummary } from "../host/bindings";
import type { Result } from "../host/call";
import { plural, say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge } from "../kit/display";
import { useRowDragging } from "./dragging";
import { itemLabel } from "./items";
import { createItem } from "./operations";
import type { Row } from "./rows";
import { kindWords, SHAPE_ICONS } from "./shapes";

type Link = Result<"link_overview">[string];

type Props = {
  row: Row;
  link?: Link;
  top: number;
  isSelected: boolean;
  hasCursor: boolean;
  onClick: (event: MouseEvent) => void;
  onMenu: () => void;
};

export function TreeRow({ row, link, top, isSelected, hasCursor, onClick, onMenu }: Props) {
  const { props, isOver } = useRowDragging(row);
  return (
    // biome-ignore lint/a11y: the tree takes the focus and the keys for its rows
    <div
      {...props}
      id={`row-${row.key}`}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-selected={isSelected}
      aria-expanded={row.type === "item" ? undefined : row.open}
      className={`tree-row row ${row.type} ${hasCursor ? "cursor" : ""} ${isOver ? "over" : ""}`}
      style={{ top, paddingLeft: 8 + Math.max(row.depth - 1, 0) * 16 }}
      onClick={onClick}
      onContextMenu={onMenu}
    >
      <RowContent row={row} link={link} />
    </div>
  );
}

function RowContent({ row, link }: { row: Row; link?: Link }) {
  if (row.type === "item") {
    const Icon = SHAPE_ICONS[row.item.shape];
    return (
      <>
        <Icon aria-hidden />
        <span className="grow clip">{itemLabel(row.item)}</span>
        <Standing item={row.item} link={link} />
      </>
    );
  }
  if (row.type === "folder") {
    return (
      <>
        {row.open ? <FolderOpen aria-hidden /> : <Folder aria-hidden />}
        <span className="grow clip">{row.name}</span>
      </>
    );
  }
  const { heading, create } = kindWords(row.kind);
  return (
    <>
      <span className="strong">{heading}</span>
      <span className="grow row">
        {row.items.length}
        {!row.open && <ChevronRight aria-hidden />}
      </span>
      <Button look="link" icon={Plus} label={create} onPress={() => createItem(row.kind)} />
    </>
  );
}

function Standing({ item, link }: { item: ItemSummary; link?: Link }) {
  const problem =
    item.refusal?.severity === "error"
      ? item.refusal.phrase
      : link && "Err" in link && link.Err.phrase;
  if (problem) {
    return (
      <span
        className="row tone-error toned"
        role="img"
        aria-label={say(problem)}
        title={say(problem)}
      >
        <CircleAlert aria-hidden />
      </span>
    );
  }
  if (item.mode === "hidden") return <Badge>{t("Hidden")}</Badge>;
  if (item.mode === "held") return <Badge tone="warn">{t("Held")}</Badge>;
  if (item.served === null) return <Badge>{t("Draft")}</Badge>;
  if (item.shape !== "linkedFolder" || !link || !("Ok" in link)) return null;
  return <span className="muted small">{plural(link.Ok, "{count} file", "{count} files")}</span>;
}
