import type { Rendered, Role } from "../host/bindings";
import { t } from "../i18n";
import type { Tone } from "../kit/display";

export function roleLook(role: Role): { text: string; tone: Tone } {
  return role === "user"
    ? { text: t("User"), tone: "accent" }
    : { text: t("Assistant"), tone: "plain" };
}

/** What there is to count tokens in. */
export function textOf(content: Rendered): string {
  if (content.type === "text") return content.text;
  return content.type === "resource" && content.contents.data.type === "text"
    ? content.contents.data.text
    : "";
}
