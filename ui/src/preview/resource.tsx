// The parts of the preview that only a resource has.

import { FileText } from "lucide-react";
import { SaveAsCheck } from "../checks/ExampleDialog";
import { useDraftState, useEditing } from "../draft/context";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Ago, Dot, Notice, Section } from "../kit/display";
import { TextInput } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { itemLabel } from "../library/items";
import { hasVariables } from "../library/shapes";

export function AddressTester() {
  const { draft, preview } = useEditing();
  const uri = useDraftState((state) => state.uri);
  const tried = preview?.address;
  if (!tried || preview.variables.length === 0) return null;
  const values = Object.entries(tried.values ?? {})
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");
  return (
    <Section title={t("Try an address")} actions={<SaveAsCheck />}>
      <TextInput
        label={t("Try an address")}
        className="mono"
        placeholder={tried.uri}
        value={uri}
        onChange={(uri) => draft.store.setState({ uri })}
      />
      {tried.values ? (
        <Notice tone="live">
          {values
            ? t("Matches this template, with {values}", { values })
            : t("Matches this template")}
        </Notice>
      ) : (
        <Notice tone="warn">{t("Does not match this template")}</Notice>
      )}
      {tried.answeredBy && (
        <Notice tone="warn">
          {t("Agents get “{name}” at this address.", { name: tried.answeredBy })}
        </Notice>
      )}
    </Section>
  );
}

export function ClientPicker() {
  const { draft, preview } = useEditing();
  const tried = preview?.address;
  if (!tried?.listed.length) return null;
  return (
    <Section title={t("In a client's picker")}>
      <div className="framed divided listed">
        {tried.listed.map((entry) => (
          <button
            key={entry.uri}
            type="button"
            className="row"
            aria-current={entry.uri === tried.uri}
            onClick={() => draft.store.setState({ uri: hasVariables(entry.uri) ? "" : entry.uri })}
          >
            <FileText aria-hidden />
            <span className="grow">
              <span className="row">
                <b className="strong clip">{itemLabel(entry)}</b>
                <code className="grow clip muted">{entry.uri}</code>
              </span>
              <span className="row">
                <span className="clip muted">{entry.description}</span>
              </span>
            </span>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function Watchers() {
  const { id } = useEditing().draft;
  const activity = useCall("activity", {}, { follows: "activity" }).data;
  const watching = activity?.clients.filter((client) => client.watching.includes(id)) ?? [];
  if (watching.length === 0) return null;
  return (
    <Section title={t("Watching this resource")}>
      {numbered(watching).map(({ entry: { agent }, index }) => {
        const last = activity?.events.find((event) => event.agent === agent && event.item === id);
        return (
          <div key={index} className="row">
            <Dot tone="live" />
            <span className="grow clip">{agent}</span>
            {last && (
              <span className="muted small">
                {last.revision === null ? t("notified") : t("read it")} <Ago seconds={last.at} />
              </span>
            )}
          </div>
        );
      })}
    </Section>
  );
}
