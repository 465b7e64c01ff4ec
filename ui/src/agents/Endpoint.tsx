import { Copy, RefreshCw } from "lucide-react";
import type { HttpSettings } from "../host/bindings";
import { call } from "../host/call";
import { refetch, useCall } from "../host/queries";
import { say, t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog, openDialog } from "../kit/dialogs";
import { Badge, Notice, Section } from "../kit/display";
import { Checkbox, CommitInput, Labelled } from "../kit/inputs";
import { copy, toast } from "../kit/Toasts";

export function Endpoint() {
  const status = useCall("http_status", {}, { follows: "nothing" }).data;
  // Fetched ahead, because the clipboard takes text only while a click is being handled.
  const token = useCall("token", {}, { follows: "nothing" }).data;
  if (!status) return null;
  const { settings, url, failure } = status;

  const change = async (changes: Partial<HttpSettings>) => {
    await call("set_http", { settings: { ...settings, ...changes } });
    await Promise.all([refetch("http_status"), refetch("token"), refetch("client_configs")]);
  };
  const setPort = (text: string) => {
    const port = Number(text);
    if (Number.isInteger(port) && port > 0 && port < 65536) return change({ port });
    toast({ text: t("A port is a number from 1 to 65535."), failed: true });
  };
  const rotate = () =>
    openDialog(
      <Dialog
        title={t("Make a new token?")}
        confirm={{
          text: t("Make a new token"),
          run: () => call("rotate_token", {}).then(() => change({})),
        }}
      >
        <p>
          {t(
            "HTTP clients that have the old one stop working until you give them the new one. Published agents use no token.",
          )}
        </p>
      </Dialog>,
    );
  return (
    <Section
      title={t("HTTP endpoint")}
      actions={
        <Badge tone={url ? "live" : "plain"}>{url ? t("On, this computer only") : t("Off")}</Badge>
      }
    >
      <Checkbox checked={settings.enabled} onChange={(enabled) => change({ enabled })}>
        {t("Serve HTTP while this window is open")}
      </Checkbox>
      {failure && (
        <Notice tone="warn" actions={<Button onPress={() => change({})}>{t("Try again")}</Button>}>
          {t("{reason}. Choose another port below.", { reason: say(failure.phrase) })}
        </Notice>
      )}
      {settings.enabled && (
        <Labelled text={t("Port")}>
          <CommitInput
            label={t("Port")}
            className="mono"
            inputMode="numeric"
            value={String(settings.port)}
            onCommit={setPort}
          />
        </Labelled>
      )}
      {url && token && (
        <>
          <Labelled text={t("Address")}>
            <div className="row input copyable">
              <code className="grow clip">{url}</code>
              <Button
                look="link"
                icon={Copy}
                label={t("Copy the address")}
                onPress={() => copy(url)}
              />
            </div>
          </Labelled>
          <Labelled text={t("Token")}>
            <div className="row input copyable">
              <code className="grow clip" aria-hidden>
                {"•".repeat(20)}
              </code>
              <Button look="link" icon={RefreshCw} label={t("Make a new token")} onPress={rotate} />
              <Button
                look="link"
                icon={Copy}
                label={t("Copy the token")}
                onPress={() => copy(token)}
              />
            </div>
          </Labelled>
        </>
      )}
    </Section>
  );
}

export function OtherClients() {
  const configs = useCall("client_configs", {}).data;
  const http = configs?.http;
  return (
    configs && (
      <Section title={t("Another client")}>
        <div className="row wrap">
          <Button icon={Copy} onPress={() => copy(configs.stdio)}>
            {t("Copy stdio config")}
          </Button>
          {http && (
            <Button icon={Copy} onPress={() => copy(http)}>
              {t("Copy HTTP config")}
            </Button>
          )}
        </div>
      </Section>
    )
  );
}
