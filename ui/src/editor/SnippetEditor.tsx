import { TemplateEditor } from "../code/TemplateEditor";
import { useBody } from "../draft/context";
import { SourceSwitch, TokenCount } from "../fields/textTools";
import { t } from "../i18n";
import { Section } from "../kit/display";

export function SnippetEditor() {
  const [{ text }, change] = useBody("snippet");
  return (
    <Section title={t("Text")} actions={<SourceSwitch />}>
      <div className="field padded">
        <TemplateEditor
          field={{ name: "content" }}
          mode="template"
          className="tall"
          label={t("Text")}
          placeholder={t("Text for prompts and resources to include. It can use their arguments.")}
          value={text}
          onChange={(text) => change({ text }, "text")}
          footer={<TokenCount texts={[text]} />}
        />
      </div>
    </Section>
  );
}
