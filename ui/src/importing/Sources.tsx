// Choosing what to import.
import { Files, FolderOpen } from "lucide-react";
import { useState } from "react";
import type { ImportSource } from "../host/bindings";
import { call } from "../host/call";
import { useCall } from "../host/queries";
import { plural, t } from "../i18n";
import { Button } from "../kit/Button";
import { closeDialog } from "../kit/dialogs";
import { FailureNotice, Loading, Section } from "../kit/display";
import { withChosenPath } from "../kit/files";
import { TextInput } from "../kit/inputs";
import { Step } from "./Step";

type Props = { last?: ImportSource; onChoose: (source: ImportSource) => void };

export function filesAt(paths: string[]): ImportSource {
  return { type: "files", paths, format: null };
}

export function Sources({ last, onChoose }: Props) {
  const choose = (paths: string[]) => paths.length > 0 && onChoose(filesAt(paths));
  return (
    <Step title={t("Import")} actions={<Button onPress={closeDialog}>{t("Cancel")}</Button>}>
      <div className="import-files stack">
        <p>{t("Drop prompt files or folders anywhere on this window.")}</p>
        <p className="muted small">
          {t("Commands, rules and prompts of other tools, Markdown, CSV, or a Cuebook folder.")}
        </p>
        <div className="row">
          <Button icon={Files} onPress={() => call("choose_import_files", {}).then(choose)}>
            {t("Choose files…")}
          </Button>
          <Button icon={FolderOpen} onPress={() => withChosenPath("folder", (at) => choose([at]))}>
            {t("Choose a folder…")}
          </Button>
        </div>
      </div>
      <Section title={t("On this computer")}>
        <Libraries onChoose={onChoose} />
      </Section>
      <Section title={t("From an MCP server")} hint={t("A command is run on this computer.")}>
        <ServerForm last={last} onChoose={onChoose} />
      </Section>
    </Step>
  );
}

function Libraries({ onChoose }: Props) {
  const { data, error } = useCall("import_libraries", {}, { follows: "nothing" });
  if (error) return <FailureNotice failure={error} />;
  if (!data) return <Loading />;
  if (!data.length) return <p className="muted">{t("The agents' own folders hold no prompts.")}</p>;
  return (
    <ul className="framed divided">
      {data.map(({ tool, path, count }) => (
        <li key={path} className="import-entry row">
          <span className="strong">{tool}</span>
          <code className="grow clip muted">{path}</code>
          <span className="muted">{plural(count, "{count} prompt", "{count} prompts")}</span>
          <Button label={t("Review {path}", { path })} onPress={() => onChoose(filesAt([path]))}>
            {t("Review")}
          </Button>
        </li>
      ))}
    </ul>
  );
}

function ServerForm({ last, onChoose }: Props) {
  const server = last?.type === "server" ? last : undefined;
  const [address, setAddress] = useState(server?.address ?? "");
  const [token, setToken] = useState(server?.token ?? "");
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        onChoose({ type: "server", address, token: token.trim() || null });
      }}
    >
      <TextInput
        className="grow mono"
        label={t("URL or command")}
        placeholder={t("URL or command")}
        value={address}
        onChange={setAddress}
      />
      {address.trim().startsWith("http") && (
        <TextInput
          className="import-token"
          type="password"
          label={t("Token, if it needs one")}
          placeholder={t("Token, if it needs one")}
          value={token}
          onChange={setToken}
        />
      )}
      <Button type="submit" isDisabled={!address.trim()}>
        {t("Connect")}
      </Button>
    </form>
  );
}
