// What can be done about a problem.
import { jumpTo, showItem } from "../app/navigation";
import { flushDrafts } from "../draft/drafts";
import type { Field, Fix } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { toast } from "../kit/Toasts";

export function showProblem(id: string, field: Field) {
  showItem(id);
  jumpTo(field);
}

export async function applyFix(id: string, fix: Fix) {
  await flushDrafts();
  const revision = await call("apply_fix", { id, fix });
  const undo = () => flushDrafts().then(() => call("restore_revision", { id, revision }));
  toast({ text: t("Fixed"), action: { text: t("Undo"), run: undo } });
}

export async function silence(id: string, rule: string) {
  await call("allow_rule", { id, rule, allowed: true });
  toast({
    text: t("Silenced {rule} for this item", { rule }),
    action: { text: t("Undo"), run: () => call("allow_rule", { id, rule, allowed: false }) },
  });
}
