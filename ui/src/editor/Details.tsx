import { Plus, X } from "lucide-react";
import { useEditing } from "../draft/context";
import { FieldFindings } from "../fields/FieldFindings";
import type { Icon } from "../host/bindings";
import { call } from "../host/call";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { askForText } from "../kit/dialogs";
import { Section } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { CommitInput, Labelled } from "../kit/inputs";
import { numbered, splitList } from "../kit/lists";
import { refile } from "../library/operations";
import { ResourceDetails } from "../resource/ResourceDetails";

export function Details() {
  const { summary } = useEditing().detail;
  return (
    <>
      <FieldFindings field={{ name: "details" }} />
      <Section title={t("Filing")} hint={t("for finding it here; agents do not see this")}>
        <Labelled text={t("Folder")}>
          <CommitInput
            label={t("Folder")}
            placeholder={t("None")}
            value={summary.filing.folder}
            onCommit={(folder) => refile([summary], () => ({ folder }))}
          />
        </Labelled>
        <Labelled text={t("Tags")}>
          <CommitInput
            label={t("Tags")}
            placeholder={t("Separate them with commas.")}
            value={summary.filing.tags.join(", ")}
            onCommit={(text) => refile([summary], () => ({ tags: splitList(text) }))}
          />
        </Labelled>
      </Section>
      {summary.kind === "resource" && <ResourceDetails />}
      {summary.kind !== "snippet" && <Icons />}
    </>
  );
}

function Icons() {
  const { draft, item } = useEditing();
  const change = (edit: (icons: Icon[]) => Icon[]) =>
    draft.update((item) => ({ ...item, icons: edit(item.icons) }));
  const add = (src: string) =>
    src && change((icons) => [...icons, { src, mimeType: "", sizes: [] }]);
  const fromFile = () =>
    withChosenPath("image", async (path) => add(await call("icon_url", { path })));
  const fromAddress = () =>
    askForText({
      title: t("The icon's address"),
      initial: "https://",
      confirm: t("Add"),
      run: add,
    });
  return (
    <Section title={t("Icons")} hint={t("some clients show one beside the title")}>
      {numbered(item.icons).map(({ entry: { src }, index }) => (
        <div key={index} className="row">
          {/* The window loads nothing remote, so an icon on the web shows as its address alone. */}
          {src.startsWith("data:") && <img className="icon-preview" src={src} alt="" />}
          <code className="grow clip muted">{src.slice(0, 200)}</code>
          <Button
            look="link"
            icon={X}
            label={t("Remove")}
            onPress={() => change((icons) => icons.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div className="row">
        <Button icon={Plus} onPress={fromFile}>
          {t("From a file…")}
        </Button>
        <Button look="quiet" onPress={fromAddress}>
          {t("From an address…")}
        </Button>
      </div>
    </Section>
  );
}
