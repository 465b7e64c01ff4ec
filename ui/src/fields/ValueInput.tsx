// The control for an argument's value, by its type.
import type { Argument } from "../host/bindings";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Labelled, Select, Suggest, TextArea, TextInput } from "../kit/inputs";
import { numbered } from "../kit/lists";

type Props = {
  label: string;
  argument: Argument;
  value: string;
  onChange: (value: string) => void;
  bare?: boolean;
};

type Values = Record<string, string>;
type FieldsProps = { inputs: Argument[]; values: Values; onChange: (values: Values) => void };

export function ValueFields({ inputs, values, onChange }: FieldsProps) {
  return numbered(inputs).map(({ entry: argument, index }) => (
    <Labelled key={index} text={argument.name} mono>
      <ValueInput
        label={argument.name}
        argument={argument.required ? { ...argument, default: "" } : argument}
        value={Object.hasOwn(values, argument.name) ? (values[argument.name] ?? "") : ""}
        onChange={(value) => onChange({ ...values, [argument.name]: value })}
      />
    </Labelled>
  ));
}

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
    const none = bare ? "" : t("Not given");
    const unset = argument.default ? t("{value} (default)", { value: argument.default }) : none;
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
