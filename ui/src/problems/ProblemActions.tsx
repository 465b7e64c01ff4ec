import { BellOff, CircleHelp } from "lucide-react";
import type { Problem, RuleHelp } from "../host/bindings";
import { useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { Section } from "../kit/display";
import { applyFix, silence } from "./actions";
import "./problems.css";

export function ProblemActions({ id, problem }: { id: string; problem: Problem }) {
  const { fix, rule } = problem;
  const help = useCall("rules", {}, { follows: "nothing" }).data?.find(({ name }) => name === rule);
  return (
    <div className="row problem-actions">
      {fix && <Button onPress={() => applyFix(id, fix[1])}>{say(fix[0])}</Button>}
      {help?.canBeSilenced && (
        <Button
          look="link"
          icon={BellOff}
          label={t("Silence for this item")}
          onPress={() => silence(id, rule)}
        />
      )}
      {help && (
        <Button
          look="link"
          icon={CircleHelp}
          label={t("Why it matters")}
          onPress={() => openDialog(<RuleDialog help={help} />)}
        />
      )}
    </div>
  );
}

function RuleDialog({ help }: { help: RuleHelp }) {
  return (
    <Dialog wide title={help.name}>
      <p className="selectable">{say(help.why)}</p>
      <Section title={t("An example, as files")}>
        <pre className="framed padded">{help.bad}</pre>
      </Section>
      <Section title={t("Instead")}>
        <pre className="framed padded">{help.good}</pre>
      </Section>
    </Dialog>
  );
}
