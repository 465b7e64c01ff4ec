import { useState } from "react";
import { prefer, usePreferences } from "../app/preferences";
import type { Model } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Dialog } from "../kit/dialogs";
import { Section } from "../kit/display";
import { Labelled, Segmented, TextArea, TextInput } from "../kit/inputs";
import { useWorkspace } from "../library/workspace";
import { ModelDialog } from "../run/ModelDialog";
import { ModelList } from "../run/ModelList";

export function SettingsDialog() {
  const { current } = useWorkspace();
  const preferences = usePreferences();
  const [info, setInfo] = useState(current?.info);
  const [theme, setTheme] = useState(preferences.theme);
  const [language, setLanguage] = useState(preferences.language);
  const [edited, setEdited] = useState<{ model?: Model }>();
  const run = async () => {
    if (info) await call("set_workspace_info", { info });
    await prefer({ theme, language });
  };
  // In place of this dialog, so that what was typed here is still there afterwards.
  if (edited) return <ModelDialog model={edited.model} onClose={() => setEdited(undefined)} />;
  return (
    <Dialog title={t("Settings")} confirm={{ text: t("Apply"), run }}>
      {info && (
        <Section title={t("This workspace")} hint={current?.path}>
          <Labelled text={t("Title")}>
            <TextInput
              label={t("Title")}
              value={info.title}
              onChange={(title) => setInfo({ ...info, title })}
            />
          </Labelled>
          <Labelled text={t("Name")}>
            <TextInput
              label={t("Name")}
              className="mono"
              value={info.name}
              onChange={(name) => setInfo({ ...info, name })}
            />
          </Labelled>
          <Labelled text={t("Instructions")}>
            <TextArea
              label={t("Instructions")}
              rows={3}
              value={info.instructions}
              onChange={(instructions) => setInfo({ ...info, instructions })}
            />
            <p className="muted small">
              {t("An agent gives these to its model when it connects.")}
            </p>
          </Labelled>
        </Section>
      )}
      <Section title={t("This computer")}>
        <Labelled text={t("Theme")}>
          <Segmented
            label={t("Theme")}
            value={theme ?? "system"}
            options={[
              ["system", t("System")],
              ["light", t("Light")],
              ["dark", t("Dark")],
            ]}
            onChange={(theme) => setTheme(theme === "system" ? null : theme)}
          />
        </Labelled>
        <Labelled text={t("Language")}>
          <Segmented
            label={t("Language")}
            value={language ?? "system"}
            options={[
              ["system", t("System")],
              ["en", "English"],
              ["zh", "简体中文"],
            ]}
            onChange={(language) => setLanguage(language === "system" ? null : language)}
          />
        </Labelled>
      </Section>
      <ModelList onEdit={(model) => setEdited({ model })} />
    </Dialog>
  );
}
