import { showItem } from "../app/navigation";
import { useEditing } from "../draft/context";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Section } from "../kit/display";
import { Paged } from "../kit/Paged";
import { itemLabel, useItems } from "../library/items";
import { SHAPE_ICONS } from "../library/shapes";

export function UsedBy() {
  const { usedBy, summary } = useEditing().detail;
  const byId = useItems((items) => items.byId);
  if (summary.kind === "prompt") return null;
  return (
    <Section title={t("Used by")}>
      {usedBy.length === 0 && <p className="muted">{t("No other item uses this one.")}</p>}
      <Paged entries={usedBy.flatMap((id) => byId.get(id) ?? [])} size={20}>
        {(users) => (
          <div className="row wrap">
            {users.map((user) => (
              <Button
                key={user.id}
                icon={SHAPE_ICONS[user.shape]}
                onPress={() => showItem(user.id)}
              >
                {itemLabel(user)}
              </Button>
            ))}
          </div>
        )}
      </Paged>
    </Section>
  );
}
