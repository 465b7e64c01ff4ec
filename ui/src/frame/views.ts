// The views, in the order of the sidebar and of the View menu.
import {
  Grid3x3,
  LibraryBig,
  type LucideIcon,
  Plug,
  ScanEye,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import type { View } from "../app/navigation";
import { t } from "../i18n";

export function views(): { view: View; icon: LucideIcon; text: string; shortcut?: string }[] {
  return [
    { view: "library", icon: LibraryBig, text: t("Library"), shortcut: "Mod+1" },
    { view: "model", icon: ScanEye, text: t("Model's view"), shortcut: "Mod+3" },
    { view: "clients", icon: Grid3x3, text: t("Clients") },
    { view: "agents", icon: Plug, text: t("Agents"), shortcut: "Mod+2" },
    { view: "problems", icon: TriangleAlert, text: t("Problems"), shortcut: "Mod+4" },
    { view: "trash", icon: Trash2, text: t("Trash") },
  ];
}
