import { ChevronDown, Eye, EyeOff, type LucideIcon, Pause } from "lucide-react";
import { useEditing } from "../draft/context";
import { askToRelease } from "../history/ReleaseDialog";
import type { ItemSummary, Mode } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Dot, type Tone } from "../kit/display";
import { Menu } from "../kit/Menu";
import { setMode } from "../library/operations";

function standing({ mode, served, refusal, trashedAt }: ItemSummary): [string, Tone] {
  if (trashedAt !== null) return [t("In the trash"), "plain"];
  if (mode === "hidden") return [t("Hidden"), "plain"];
  if (mode === "held") return [t("Held"), "warn"];
  if (served === null) return [t("Draft"), "plain"];
  return refusal ? [t("Last good is live"), "warn"] : [t("Live"), "live"];
}

export function ModeMenu() {
  const { summary, unreleased } = useEditing().detail;
  const [text, tone] = standing(summary);
  const entry = (mode: Mode, icon: LucideIcon, text: string, hint: string) => ({
    text,
    hint,
    icon,
    checked: summary.mode === mode,
    run: () => setMode([summary], mode),
  });
  return (
    <>
      {unreleased && (
        <Button look="primary" onPress={() => askToRelease(summary.id)}>
          {t("Release…")}
        </Button>
      )}
      <Menu
        align="end"
        entries={[
          entry("live", Eye, t("Live"), t("Agents get every valid save")),
          entry("held", Pause, t("Held"), t("Agents keep this revision until you release another")),
          entry("hidden", EyeOff, t("Hidden"), t("Agents get nothing, by any route")),
        ]}
      >
        <Button look="tinted" className={`tone-${tone} mode`}>
          <Dot tone={tone} />
          {text}
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
    </>
  );
}
