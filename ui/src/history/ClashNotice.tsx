import { useEditing } from "../draft/context";
import { call } from "../host/call";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog, Dialog, openDialog } from "../kit/dialogs";
import { Notice } from "../kit/display";
import { Diff } from "./Diff";

export function ClashNotice() {
  const { draft, detail } = useEditing();
  const { id } = draft;
  const other = detail.draft.clash;
  if (other === null) return null;

  const keep = () => call("dismiss_clash", { id });
  const takeOther = async () => {
    await draft.flush();
    await call("restore_revision", { id, revision: other });
    closeDialog();
  };
  const compare = async () => {
    const { rows } = await call("compare", { old: other, new: detail.draft.id });
    openDialog(
      <Dialog
        wide
        title={t("Two edits at once")}
        confirm={{ text: t("Keep this version"), run: keep }}
        extra={<Button onPress={takeOther}>{t("Use the other version")}</Button>}
      >
        <Diff rows={rows} titles={[t("The other version"), t("This version")]} />
      </Dialog>,
    );
  };
  return (
    <Notice tone="warn" actions={<Button onPress={compare}>{t("Compare")}</Button>}>
      {t("This item was edited in two places at once. Both versions are in its history.")}
    </Notice>
  );
}
