// The control for an argument's value, by its type.
import type { Argument } from "../host/bindings";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Select, Suggest, TextArea, TextInput } from "../kit/inputs";

type Props = {
  label: string;
  argument: Argument;
  value: string;
  onChange: (value: string) => void;
  bare?: boolean;
};

export function ValueInput({ argument, bare, ...control }: Props) {
  const { type, choices } = argument;
  const className = bare ? "bare" : "";
  if (type === "choice" || type === "yesNo") {
    const known =
      type === "choice"
        ? choices.map((choice) => [choice, choice] as const)
        : [["yes", t("Yes")] as const, ["no", t("No")] as const];
    const other =
      control.value && !known.some(([value]) => value === control.value)
        ? [[control.value, control.value] as const]
        : [];
    const unset = argument.default ? t("{value} (default)", { value: argument.default }) : "";
    return (
      <Select {...control} className={className} options={[["", unset], ...known, ...other]} />
    );
  }
  if (type === "resource" || (choices.length > 0 && type !== "list" && !bare))
    return <Completing {...control} argument={argument} bare={bare} />;
  const placeholder =
    argument.default ||
    (bare ? "" : type === "list" ? t("One to a line, or with commas") : argument.description);
  // An input would drop the line breaks of a value that has some.
  if (control.value.includes("\n") || type === "longText" || type === "list") {
    return <TextArea {...control} className={className} placeholder={placeholder} />;
  }
  return (
    <TextInput
      {...control}
      className={className}
      placeholder={placeholder}
      inputMode={type === "number" ? "decimal" : undefined}
    />
  );
}

function Completing({ argument, bare, ...control }: Props) {
  const suggestions =
    useCall("complete", { argument, typed: control.value }, { keep: true, follows: "nothing" })
      .data ?? [];
  return (
    <Suggest
      {...control}
      className={bare ? "bare" : ""}
      placeholder={argument.default}
      suggestions={suggestions}
    />
  );
}
