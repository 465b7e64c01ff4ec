import { RotateCcw } from "lucide-react";
import type { LineSplit, Screen } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Badge, Section } from "../kit/display";
import { TextArea } from "../kit/inputs";
import { numbered } from "../kit/lists";

type Props = {
  screen: Screen;
  /** What the user has typed in place of the line for the try-it values. */
  own?: string;
  onType: (text: string | null) => void;
};

export function PersonSees({ screen, own, onType }: Props) {
  const reset = own !== undefined && (
    <Button look="link" icon={RotateCcw} onPress={() => onType(null)}>
      {t("Use the try-it values")}
    </Button>
  );
  return (
    <Section title={t("What the person sees")} actions={reset}>
      <div className={`client-screen ${screen.terminal ? "terminal" : "framed"}`}>
        <p className="opener">{screen.opener}</p>
        <div className="menu-row">
          <b>{screen.label}</b>
          <span className={`lines-${screen.descriptionLines}`}>{screen.description}</span>
        </div>
        {screen.command && (
          <div className="line">
            <span className="selectable">{screen.command}</span>
            {screen.typed !== null && (
              <TextArea
                label={t("What is typed after the command")}
                placeholder={t("Type here")}
                value={own ?? screen.typed}
                onChange={onType}
              />
            )}
          </div>
        )}
      </div>
      {screen.command && screen.command !== screen.label && (
        <p className="muted small">{t("Above is its row in the menu; below, the line to type.")}</p>
      )}
      <Arguments split={screen.split} />
    </Section>
  );
}

function Arguments({ split: { values, surplus } }: { split: LineSplit }) {
  if (values.length + surplus.length === 0) return null;
  return (
    <div className="row wrap client-split">
      <span className="muted small">{t("Arguments")}</span>
      {numbered(values).map(({ entry: [name, value], index }) => (
        <Badge key={index} tone={value ? "accent" : "plain"} title={value}>
          {value ? `${name} = ${value}` : t("{name}: not given", { name })}
        </Badge>
      ))}
      {surplus.length > 0 && (
        <Badge tone="warn" title={surplus.join(" ")}>
          {t("left over: {words}", { words: surplus.join(" ") })}
        </Badge>
      )}
    </div>
  );
}
