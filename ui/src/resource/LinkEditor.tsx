import { useBody, useEditing } from "../draft/context";
import type { Content, Summary } from "../host/bindings";
import { call } from "../host/call";
import { refetch, useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { DropZone } from "../kit/DropZone";
import { Notice } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { CommitInput } from "../kit/inputs";
import { Paged } from "../kit/Paged";
import { hasVariables } from "../library/shapes";

type Link = Extract<Content, { path: string }>;
type Folder = Extract<Content, { type: "linkedFolder" }>;

export function LinkEditor({ content }: { content: Link }) {
  const { draft, item } = useEditing();
  const [, change] = useBody("resource");
  const isFolder = content.type === "linkedFolder";
  const scanned = isFolder ? { ...content, overrides: {} } : content;
  const status = useCall("link_status", { id: draft.id, content: scanned }).data;

  const link = async (chosen = "") => {
    const path = chosen && (await call("allow_path", { path: chosen }));
    change(({ uri }) => ({
      content: { ...content, path },
      uri:
        isFolder && !hasVariables(uri)
          ? `${(uri || `docs://${item.name || "files"}`).replace(/\/?$/, "/")}{+path}`
          : uri,
    }));
  };
  const allow = () => call("allow_path", { path: content.path }).then(() => refetch("link_status"));
  return (
    <>
      <DropZone onDrop={([path]) => link(path)}>
        <CommitInput
          label={t("Path")}
          className="bare mono"
          placeholder={
            isFolder
              ? t("Drop a folder here, or type its path")
              : t("Drop a file here, or type its path")
          }
          title={content.path}
          value={content.path}
          onCommit={link}
        />
        <Button onPress={() => withChosenPath(isFolder ? "folder" : "file", link)}>
          {t("Choose…")}
        </Button>
      </DropZone>
      {status?.problem ? (
        <Notice
          tone="error"
          actions={
            status.problem.kind === "notAllowed" && <Button onPress={allow}>{t("Allow")}</Button>
          }
        >
          {say(status.problem.phrase)}
        </Notice>
      ) : (
        <p className="muted small">
          {isFolder
            ? t(
                "Each file is a resource, read when asked for. Dotfiles and what git ignores are left out.",
              )
            : t("The file is read when asked for, and subscribers hear when it changes.")}
        </p>
      )}
      {isFolder && !!status?.files.length && <Files folder={content} files={status.files} />}
    </>
  );
}

function Files({ folder, files }: { folder: Folder; files: [string, Summary][] }) {
  const [, change] = useBody("resource");
  const cell = (path: string, own: Summary, key: keyof Summary, label: string) => {
    const override = (text: string) => {
      const { [path]: old, ...others } = folder.overrides;
      const summary = { title: "", description: "", ...old, [key]: text === own[key] ? "" : text };
      change({
        content: {
          ...folder,
          overrides: summary.title || summary.description ? { ...others, [path]: summary } : others,
        },
      });
    };
    const value = folder.overrides[path]?.[key] || own[key];
    return (
      <td>
        <CommitInput
          label={`${label}: ${path}`}
          className={`bare ${value === own[key] ? "muted" : ""}`}
          title={value}
          value={value}
          onCommit={override}
        />
      </td>
    );
  };
  return (
    <Paged entries={files} size={25}>
      {(shown) => (
        <table className="table editable framed files">
          <thead>
            <tr>
              <th>{t("File")}</th>
              <th>{t("Title")}</th>
              <th>{t("Description")}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(([path, own]) => (
              <tr key={path}>
                <td className="clip mono" title={path}>
                  {path}
                </td>
                {cell(path, own, "title", t("Title"))}
                {cell(path, own, "description", t("Description"))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}
