import {
  Braces,
  File,
  FileSymlink,
  FileText,
  FolderSync,
  GraduationCap,
  Image,
  type LucideIcon,
  MessageSquareText,
  Puzzle,
} from "lucide-react";
import type { Kind, Shape } from "../host/bindings";
import { t } from "../i18n";

export const SHAPE_ICONS: Record<Shape, LucideIcon> = {
  prompt: MessageSquareText,
  snippet: Puzzle,
  skill: GraduationCap,
  text: FileText,
  template: Braces,
  file: File,
  image: Image,
  linkedFile: FileSymlink,
  linkedFolder: FolderSync,
};

export const KINDS: Kind[] = ["prompt", "resource", "skill", "snippet"];

export function kindWords(kind: Kind): { heading: string; create: string; icon: LucideIcon } {
  return {
    prompt: { heading: t("Prompts"), create: t("New prompt"), icon: MessageSquareText },
    resource: { heading: t("Resources"), create: t("New resource"), icon: FileText },
    skill: { heading: t("Skills"), create: t("New skill"), icon: GraduationCap },
    snippet: { heading: t("Snippets"), create: t("New snippet"), icon: Puzzle },
  }[kind];
}

/** Whether an address is a URI template. */
export function hasVariables(uri: string): boolean {
  return uri.includes("{");
}
