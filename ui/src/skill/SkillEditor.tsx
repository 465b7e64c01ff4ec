import { TemplateEditor } from "../code/TemplateEditor";
import { useBody } from "../draft/context";
import { FieldFindings } from "../fields/FieldFindings";
import { TokenCount } from "../fields/textTools";
import { t } from "../i18n";
import { Section } from "../kit/display";
import { SkillFiles } from "./SkillFiles";
import "./skill.css";

export function SkillEditor() {
  const [{ text, header }, change] = useBody("skill");
  return (
    <>
      <FieldFindings field={{ name: "description" }} />
      <Section title={t("Instructions")} hint={t("the text of SKILL.md, served as it is written")}>
        <div className="field padded">
          <TemplateEditor
            field={{ name: "content" }}
            mode="literal"
            mimeType="text/markdown"
            className="tall"
            label={t("Instructions")}
            placeholder={t("The steps that an agent follows once it has chosen this skill.")}
            value={text}
            onChange={(text) => change({ text }, "text")}
            footer={<TokenCount texts={[text]} />}
          />
        </div>
      </Section>
      <SkillFiles />
      <Section title={t("More header keys")} hint={t("optional, in YAML")}>
        <div className="field padded">
          <TemplateEditor
            field={{ name: "header" }}
            mode="literal"
            mimeType="application/yaml"
            label={t("More header keys")}
            placeholder="license, compatibility, metadata, allowed-tools"
            value={header}
            onChange={(header) => change({ header }, "header")}
          />
        </div>
      </Section>
    </>
  );
}
