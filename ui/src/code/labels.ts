// Tags in words.
import type { Condition, TagKind, Test } from "../host/bindings";
import { t } from "../i18n";

const LONGEST = 48;

export function testWords(): Record<Test, string> {
  return {
    set: t("is set"),
    notSet: t("is not set"),
    is: t("is"),
    isNot: t("is not"),
    contains: t("contains"),
    above: t("is above"),
    below: t("is below"),
  };
}

function conditionWords({ argument, test, value }: Condition): string {
  return test === "set" ? argument : `${argument} ${testWords()[test]} ${value}`.trim();
}

function words(kind: TagKind): string {
  switch (kind.type) {
    case "value":
      return kind.name;
    case "expression":
    case "statement":
      return kind.source;
    case "if":
      return t("if {condition}", { condition: conditionWords(kind.condition) });
    case "elseIf":
      return t("else if {condition}", { condition: conditionWords(kind.condition) });
    case "else":
      return t("else");
    case "endIf":
    case "endRepeat":
    case "endLiteral":
      return t("end");
    case "repeat":
      return t("for each {item} in {list}", kind);
    case "snippet":
      return t("snippet {name}", kind);
    case "comment":
      return t("note, not sent: {text}", kind);
    case "literal":
      return t("as written");
  }
}

export function pillLabel(kind: TagKind): string {
  const label = words(kind).replace(/\s+/g, " ");
  return label.length > LONGEST ? `${label.slice(0, LONGEST)}…` : label;
}
