import { useState } from "react";
import { showItem } from "../app/navigation";
import type { ActivityEvent } from "../host/bindings";
import { useCall } from "../host/queries";
import { dateTime, locale, say, t } from "../i18n";
import { Badge, FailureNotice, Section } from "../kit/display";
import { Select } from "../kit/inputs";
import { numbered } from "../kit/lists";
import { Paged } from "../kit/Paged";
import { itemLabel, useItems } from "../library/items";

export function ActivityLog() {
  const { data, error } = useCall("activity", {}, { follows: "activity" });
  const [only, setOnly] = useState("");
  const events = data?.events.filter(({ agent }) => !only || agent === only) ?? [];
  const agents = [...new Set(data?.events.map(({ agent }) => agent))].sort();
  const filter = (
    <Select
      label={t("Agent")}
      className="bare muted"
      value={only}
      options={[["", t("All agents")], ...agents.map((agent) => [agent, agent] as const)]}
      onChange={setOnly}
    />
  );
  return (
    <Section title={t("Activity")} actions={agents.length > 1 && filter}>
      <FailureNotice failure={error} />
      {!!data?.clients.length && (
        <div className="row wrap">
          {numbered(data.clients).map(({ entry: { agent, transport }, index }) => (
            <Badge key={index} tone="live">
              {agent} · {transport === "http" ? "HTTP" : "stdio"}
            </Badge>
          ))}
        </div>
      )}
      {data && events.length === 0 && (
        <p className="muted">
          {t("Nothing yet. What agents fetch shows here, without the values that they send.")}
        </p>
      )}
      {events.length > 0 && (
        <Paged entries={numbered(events)} size={15}>
          {(shown) => (
            <table className="table framed activity">
              <thead>
                <tr>
                  <th>{t("Time")}</th>
                  <th>{t("Agent")}</th>
                  <th>{t("Request")}</th>
                  <th>{t("Item")}</th>
                  <th>{t("Result")}</th>
                </tr>
              </thead>
              <tbody>
                {shown.map(({ entry, index }) => (
                  <EventRow key={index} event={entry} />
                ))}
              </tbody>
            </table>
          )}
        </Paged>
      )}
    </Section>
  );
}

function EventRow({
  event: { at, agent, method, item: id, revision, error },
}: {
  event: ActivityEvent;
}) {
  const item = useItems((items) => items.byId.get(id ?? ""));
  const request = method.replace("notifications/", "← ");
  return (
    <tr>
      <td className="mono muted" title={dateTime(at)}>
        {new Date(at * 1000).toLocaleTimeString(locale(), { hourCycle: "h23" })}
      </td>
      <td className="clip">{agent}</td>
      <td className="mono clip" title={request}>
        {request}
      </td>
      <td className="clip">
        {item && (
          <button type="button" onClick={() => showItem(item.id)}>
            {itemLabel(item)}
          </button>
        )}
      </td>
      <td className="clip muted">
        {error ? (
          <Badge tone="error" title={say(error)}>
            {say(error)}
          </Badge>
        ) : (
          revision !== null && t("revision {number}", { number: revision })
        )}
      </td>
    </tr>
  );
}
