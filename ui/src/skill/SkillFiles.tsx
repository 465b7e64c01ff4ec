// The files beside SKILL.md.

import { ChevronDown, ChevronRight, File, Pencil, Plus, Upload, X } from "lucide-react";
import { useState } from "react";
import { CodeEditor } from "../code/CodeEditor";
import { useLanguage } from "../code/languages";
import { useBody, useEditing } from "../draft/context";
import { FindingsToJumpTo } from "../fields/FieldFindings";
import type { SkillFile } from "../host/bindings";
import { call } from "../host/call";
import { bytes, t } from "../i18n";
import { Button } from "../kit/Button";
import { DropZone } from "../kit/DropZone";
import { askForText } from "../kit/dialogs";
import { Section } from "../kit/display";
import { fileName, withChosenPath } from "../kit/files";
import { toast } from "../kit/Toasts";

export function SkillFiles() {
  const [{ files }, change] = useBody("skill");
  const [open, setOpen] = useState<string>();

  const put = (path: string, file: SkillFile, group?: string) =>
    change(({ files }) => ({ files: { ...files, [path]: file } }), group);
  const without = (path: string) =>
    Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));
  const upload = async (sources: string[]) => {
    for (const source of sources) {
      const path = fileName(source);
      put(path, await call("upload_skill_file", { path: source }));
      if (Object.hasOwn(files, path))
        toast({ text: t("Replaced {path}. Undo brings it back.", { path }) });
    }
  };

  const askForPath = (file: SkillFile, old?: string) =>
    askForText({
      title: t("The file's path in the skill"),
      hint: t("Such as references/api.md or scripts/check.py."),
      initial: old,
      confirm: old ? t("Rename") : t("Add"),
      run: (path) => {
        if (!path || path === old) return;
        if (Object.hasOwn(files, path)) throw t("The skill already has a file at {path}", { path });
        const moved: SkillFile =
          file.type === "text" ? file : { ...file, file: { ...file.file, name: fileName(path) } };
        change({ files: { ...(old ? without(old) : files), [path]: moved } });
        setOpen(path);
      },
    });

  const entries = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  return (
    <Section
      title={t("Files")}
      hint={t("read only when the instructions call for them")}
      actions={
        <Button look="link" icon={Plus} onPress={() => askForPath({ type: "text", text: "" })}>
          {t("New file")}
        </Button>
      }
    >
      <FindingsToJumpTo field={{ name: "files" }} />
      {entries.length > 0 && (
        <ul className="framed divided">
          {entries.map(([path, file]) => (
            <li key={path}>
              <div className="row skill-file">
                {file.type === "text" ? (
                  <Button
                    look="quiet"
                    className="skill-path"
                    icon={open === path ? ChevronDown : ChevronRight}
                    aria-expanded={open === path}
                    onPress={() => setOpen(open === path ? undefined : path)}
                  >
                    <code className="clip">{path}</code>
                  </Button>
                ) : (
                  <span className="row skill-path skill-upload">
                    <File className="muted" aria-hidden />
                    <code className="clip">{path}</code>
                    <span className="muted small">{bytes(file.file.size)}</span>
                  </span>
                )}
                <Button
                  look="link"
                  icon={Pencil}
                  label={t("Rename {path}", { path })}
                  onPress={() => askForPath(file, path)}
                />
                <Button
                  look="link"
                  icon={X}
                  label={t("Remove {path}", { path })}
                  onPress={() => change({ files: without(path) })}
                />
              </div>
              {file.type === "text" && open === path && (
                <FileText
                  path={path}
                  text={file.text}
                  onChange={(text) => put(path, { type: "text", text }, `file ${path}`)}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      <DropZone onDrop={upload}>
        <Upload className="muted" aria-hidden />
        <span className="grow muted">{t("Drop files here. A copy is kept in the workspace.")}</span>
        <Button onPress={() => withChosenPath("file", (path) => upload([path]))}>
          {t("Choose…")}
        </Button>
      </DropZone>
    </Section>
  );
}

type TextProps = { path: string; text: string; onChange: (text: string) => void };

function FileText({ path, text, onChange }: TextProps) {
  const language = useLanguage(
    useEditing().preview?.skill?.files.find((file) => file.path === path)?.mimeType,
  );
  return (
    <div className="padded">
      <CodeEditor
        label={path}
        value={text}
        onChange={onChange}
        extensions={language}
        onView={(view) => view.focus()}
      />
    </div>
  );
}
