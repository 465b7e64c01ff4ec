import { Trash2 } from "lucide-react";
import { showItem } from "../app/navigation";
import type { ItemSummary } from "../host/bindings";
import { call } from "../host/call";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { Ago, Empty } from "../kit/display";
import { Paged } from "../kit/Paged";
import { itemLabel, useItems } from "./items";
import { SHAPE_ICONS } from "./shapes";

export function TrashView() {
  const trashed = useItems((items) => items.trashed);
  return (
    <div className="page">
      <header className="row">
        <div className="grow">
          <h1>{t("Trash")}</h1>
          <p className="muted">
            {t("Agents get nothing that is here. Restoring brings an item back with its history.")}
          </p>
        </div>
        {trashed.length > 0 && (
          <Button onPress={() => confirmPurge(trashed)}>{t("Empty the trash")}</Button>
        )}
      </header>
      {trashed.length === 0 ? (
        <Empty
          icon={Trash2}
          title={t("The trash is empty")}
          text={t("Deleted items stay here until you delete them for good.")}
        />
      ) : (
        <Paged entries={trashed}>
          {(shown) => (
            <ul className="framed divided">
              {shown.map((item) => (
                <TrashRow key={item.id} item={item} />
              ))}
            </ul>
          )}
        </Paged>
      )}
    </div>
  );
}

function TrashRow({ item }: { item: ItemSummary }) {
  const Icon = SHAPE_ICONS[item.shape];
  const restore = () => call("untrash_items", { ids: [item.id] }).then(() => showItem(item.id));
  return (
    <li className="row trash-row">
      <Icon aria-hidden />
      <span className="clip">{itemLabel(item)}</span>
      <code className="grow clip muted">{item.name}</code>
      <span className="muted small">
        <Ago seconds={item.trashedAt ?? 0} />
      </span>
      <Button onPress={restore}>{t("Restore")}</Button>
      <Button
        look="quiet"
        icon={Trash2}
        label={t("Delete for good")}
        onPress={() => confirmPurge([item])}
      />
    </li>
  );
}

function confirmPurge(items: ItemSummary[]) {
  const run = () => call("purge_items", { ids: items.map((item) => item.id) });
  openDialog(
    <Dialog
      title={plural(
        items.length,
        "Delete {count} item for good?",
        "Delete {count} items for good?",
      )}
      confirm={{ text: t("Delete for good"), danger: true, run }}
    >
      <p>{t("The history goes too. This cannot be undone.")}</p>
    </Dialog>,
  );
}
