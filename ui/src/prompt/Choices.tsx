import { useState } from "react";
import type { Argument } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { Badge } from "../kit/display";
import { TextArea } from "../kit/inputs";

export function Choices({ choices, onPress }: { choices: string[]; onPress: () => void }) {
  return (
    <Button
      look="link"
      className="choices"
      label={t("{count} to choose from: {list}", {
        count: choices.length,
        list: choices.join(", "),
      })}
      onPress={onPress}
    >
      <Badge tone={choices.length ? "plain" : "error"}>{choices.length}</Badge>
    </Button>
  );
}

export function askForChoices(argument: Argument, onChange: (choices: string[]) => void) {
  openDialog(<ChoicesDialog argument={argument} onChange={onChange} />);
}

function ChoicesDialog({
  argument,
  onChange,
}: {
  argument: Argument;
  onChange: (choices: string[]) => void;
}) {
  const [text, setText] = useState(argument.choices.map((choice) => `${choice}\n`).join(""));
  const run = () =>
    onChange([
      ...new Set(
        text
          .split("\n")
          .map((line) => line.trim())
          .filter(Boolean),
      ),
    ]);
  const title =
    argument.type === "choice"
      ? t("Choices for “{name}”", { name: argument.name })
      : t("Suggested values for “{name}”", { name: argument.name });
  return (
    <Dialog title={title} confirm={{ text: t("Apply"), run }}>
      <TextArea label={title} rows={5} value={text} onChange={setText} autoFocus />
      <p className="muted small">{t("One to a line. Agents offer them as completions.")}</p>
    </Dialog>
  );
}
