// A skill as agents get it.
import { useEditing } from "../draft/context";
import { TokenCount } from "../fields/textTools";
import { bytes, say, t } from "../i18n";
import { FailureNotice, Loading, Notice, Section } from "../kit/display";
import { Segmented } from "../kit/inputs";
import { Json } from "../preview/Json";
import type { PaneProps, PreviewTab } from "../preview/PreviewPane";

export function SkillPane({ tab, onTab, failure }: PaneProps) {
  const { preview, item } = useEditing();
  const refusal = preview?.findings.find(({ severity }) => severity !== "warning");
  const skill = preview?.skill;
  return (
    <aside className="aside" aria-label={t("Preview")}>
      <div className="row">
        <Segmented<PreviewTab>
          label={t("Preview")}
          value={tab === "json" ? tab : "result"}
          options={[
            ["result", t("Content")],
            ["json", "JSON"],
          ]}
          onChange={onTab}
        />
      </div>
      <FailureNotice failure={failure} />
      {!preview && !failure && <Loading />}
      {refusal && (
        <Notice tone={refusal.severity === "error" ? "error" : "plain"}>
          {say(refusal.phrase)}
        </Notice>
      )}
      {skill && tab === "json" && <Json method="skills/get" />}
      {skill && tab !== "json" && (
        <>
          {item.name && (
            <Section title={t("Served at")}>
              <ul className="framed divided">
                {skill.files.map(({ uri, size }) => (
                  <li key={uri} className="row skill-address">
                    <code className="grow clip selectable" title={uri}>
                      {uri}
                    </code>
                    <span className="muted small">{bytes(size)}</span>
                  </li>
                ))}
              </ul>
            </Section>
          )}
          <Section title="SKILL.md" actions={<TokenCount texts={[skill.document]} />}>
            <pre className="framed padded">{skill.document}</pre>
          </Section>
        </>
      )}
    </aside>
  );
}
