import { useCall } from "../host/queries";
import { locale, say, t } from "../i18n";
import { FailureNotice, Loading, Notice, Section } from "../kit/display";
import { itemLabel } from "../library/items";
import { useWorkspace } from "../library/workspace";
import { showProblem } from "../problems/actions";
import { ProposeButton } from "../run/ProposalDialog";
import { Meter } from "./Meter";

/** `bestTokens` is what reading the best match costs, if there is one. */
export function ContextPane({ bestTokens }: { bestTokens?: number }) {
  const { data: cost, error } = useCall("list_cost", {});
  const weak = useCall("description_problems", {}).data ?? [];
  const instructions = useWorkspace(({ current }) => current?.info.instructions.trim());
  const everything = cost ? cost.listTokens + cost.readTokens : 0;
  const line = (label: string, tokens: number) => (
    <div className="stack cost">
      <div className="row">
        <span className="grow">{label}</span>
        <span className="strong">{tokens.toLocaleString(locale())}</span>
      </div>
      <Meter label={label} share={tokens / (everything || 1)} />
    </div>
  );
  return (
    <aside className="aside" aria-label={t("Context cost")}>
      <Section title={t("Context cost")}>
        <FailureNotice failure={error} />
        {!cost && !error && <Loading />}
        {cost && (
          <div className="framed padded stack costs">
            {line(t("The list alone"), cost.listTokens)}
            {bestTokens !== undefined &&
              line(t("The list and the best match"), cost.listTokens + bestTokens)}
            {line(t("Everything pasted in"), everything)}
            <p className="muted">{t("Tokens of text, estimated with o200k")}</p>
          </div>
        )}
      </Section>
      {weak.length > 0 && (
        <Section title={t("Descriptions to improve")}>
          {weak.map((item) => (
            <Notice key={item.id} tone="warn" actions={<ProposeButton id={item.id} />}>
              <button
                type="button"
                className="opens"
                onClick={() => showProblem(item.id, { name: "description" })}
              >
                <div className="strong">{itemLabel(item)}</div>
                {item.problems.map(({ phrase }) => say(phrase)).join("\n")}
              </button>
            </Notice>
          ))}
        </Section>
      )}
      {instructions && (
        <Section title={t("Server instructions")}>
          <p className="framed padded muted selectable">{instructions}</p>
        </Section>
      )}
    </aside>
  );
}
