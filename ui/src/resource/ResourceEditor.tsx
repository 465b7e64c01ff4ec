import { useRef, useState } from "react";
import { TemplateEditor } from "../code/TemplateEditor";
import { useBody, useEditing, useIsInvalid, useJumpTarget } from "../draft/context";
import { FieldFindings, FindingsToJumpTo } from "../fields/FieldFindings";
import { SourceSwitch, TokenCount } from "../fields/textTools";
import { Upload } from "../fields/Upload";
import type { Content } from "../host/bindings";
import { t } from "../i18n";
import { Section } from "../kit/display";
import { Checkbox, CommitInput, Segmented, Suggest, useCommitOnLeave } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { hasVariables } from "../library/shapes";
import { KnownValues } from "./KnownValues";
import { LinkEditor } from "./LinkEditor";
import "./resource.css";

const MIME_TYPES = [
  "text/plain",
  "text/markdown",
  "application/json",
  "application/yaml",
  "text/csv",
  "text/html",
  "application/xml",
];

const BLANK: Record<Content["type"], Content> = {
  text: { type: "text", text: "", template: false },
  file: { type: "file", file: null },
  linkedFile: { type: "linkedFile", path: "" },
  linkedFolder: { type: "linkedFolder", path: "", overrides: {} },
};

export function ResourceEditor() {
  const [{ uri, content }] = useBody("resource");
  return (
    <>
      <AddressSection />
      <ContentSection />
      {hasVariables(uri) && content.type !== "linkedFolder" && <KnownValues />}
    </>
  );
}

function AddressSection() {
  const [{ uri, mimeType, content }, change] = useBody("resource");
  const { item } = useEditing();
  const address = useRef<HTMLInputElement>(null);
  useJumpTarget({ name: "uri" }, () => address.current?.focus());
  const type = useCommitOnLeave(mimeType, (mimeType) => change({ mimeType: mimeType.trim() }));
  return (
    <Section
      title={t("Address")}
      hint={
        hasVariables(uri)
          ? ""
          : t("a part in braces is a variable, as in {example}", { example: "users://{id}" })
      }
    >
      <div className="row address">
        <div className="grow pilled">
          <CommitInput
            ref={address}
            label={t("Address")}
            className="mono"
            placeholder={`docs://${content.type === "linkedFolder" ? "{+path}" : item.name || "guide"}`}
            aria-invalid={useIsInvalid({ name: "uri" })}
            value={uri}
            onCommit={(uri) => change({ uri })}
          />
          {uri && <AddressPills uri={uri} />}
        </div>
        <Suggest
          label={t("MIME type")}
          placeholder={content.type === "text" ? "text/plain" : t("From the file")}
          suggestions={MIME_TYPES}
          value={type.text}
          onChange={type.type}
          isUncommitted={type.text !== mimeType}
          onCommit={type.commit}
          onPick={(mimeType) => {
            type.cancel();
            change({ mimeType });
          }}
        />
      </div>
      <FieldFindings field={{ name: "uri" }} />
      <FindingsToJumpTo field={{ name: "mimeType" }} />
    </Section>
  );
}

/** Lies over the field, until that has the focus. */
function AddressPills({ uri }: { uri: string }) {
  return (
    <code className="clip" aria-hidden>
      {numbered(uri.split(/\{(.*?)\}/)).map(({ entry, index }) =>
        index % 2 ? (
          <span key={index} className={`pill tone-${/^[?&]/.test(entry) ? "logic" : "accent"}`}>
            {entry}
          </span>
        ) : (
          entry
        ),
      )}
    </code>
  );
}

function ContentSection() {
  const [{ uri, mimeType, content }, change] = useBody("resource");
  // A look at another kind of content, and back, loses nothing.
  const [setAside, setSetAside] = useState(BLANK);
  const switchTo = (type: Content["type"]) => {
    if (type === content.type) return;
    setSetAside({ ...setAside, [content.type]: content });
    change({ content: setAside[type] });
  };
  const isTemplate = hasVariables(uri);
  const kinds = (
    <Segmented
      label={t("Kind of content")}
      value={content.type}
      options={[
        ["text", t("Text")],
        ["file", t("Uploaded file")],
        ["linkedFile", t("Linked file")],
        ["linkedFolder", t("Linked folder")],
      ]}
      onChange={switchTo}
    />
  );
  return (
    <Section title={t("Content")} actions={kinds}>
      {content.type === "text" && (
        <>
          <div className="field padded">
            <TemplateEditor
              field={{ name: "content" }}
              mode={isTemplate || content.template ? "template" : "literal"}
              className="mono tall"
              label={t("Content")}
              placeholder={t("What an agent gets when it reads the address")}
              mimeType={mimeType}
              value={content.text}
              onChange={(text) => change({ content: { ...content, text } }, "text")}
              footer={
                <div className="row">
                  <TokenCount texts={[content.text]} />
                  {(isTemplate || content.template) && <SourceSwitch />}
                </div>
              }
            />
          </div>
          {!isTemplate && (
            <Checkbox
              checked={content.template}
              onChange={(template) => change({ content: { ...content, template } })}
            >
              {t("A template, which can include snippets and use now()")}
            </Checkbox>
          )}
        </>
      )}
      {content.type === "file" && (
        <Upload
          purpose="file"
          file={content.file}
          onChange={(file) => change({ content: { type: "file", file } })}
        />
      )}
      {"path" in content && <LinkEditor content={content} />}
    </Section>
  );
}
