import { Plus, X } from "lucide-react";
import { useBody } from "../draft/context";
import { UriField } from "../fields/UriField";
import type { Annotations, Role } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Section } from "../kit/display";
import { Checkbox, CommitInput, Labelled } from "../kit/inputs";
import { numbered } from "../kit/lists";

export function ResourceDetails() {
  const [{ annotations, listStats, also }, change] = useBody("resource");
  const annotate = (changes: Partial<Annotations>) =>
    change({ annotations: { ...annotations, ...changes } });
  const audience = (role: Role, text: string) => {
    const others = annotations.audience.filter((other) => other !== role);
    return (
      <Checkbox
        checked={annotations.audience.includes(role)}
        onChange={(on) => annotate({ audience: on ? [...others, role] : others })}
      >
        {text}
      </Checkbox>
    );
  };
  return (
    <>
      <Section title={t("Annotations")} hint={t("hints that a client may use")}>
        <div className="stack">
          <Labelled text={t("Meant for")}>
            <div className="row checkboxes">
              {audience("user", t("The person"))}
              {audience("assistant", t("The model"))}
            </div>
          </Labelled>
          <Labelled text={t("Priority")}>
            <CommitInput
              label={t("Priority")}
              type="number"
              min={0}
              max={1}
              step={0.1}
              placeholder={t("From 0, optional, to 1, essential")}
              value={String(annotations.priority ?? "")}
              onCommit={(text) => annotate({ priority: text ? Number(text) : null })}
            />
          </Labelled>
          <Labelled text={t("Last modified")}>
            <CommitInput
              label={t("Last modified")}
              placeholder={t("None, or a time such as 2027-01-31T09:00:00Z")}
              value={annotations.lastModified}
              onCommit={(lastModified) => annotate({ lastModified })}
            />
            <Checkbox checked={listStats} onChange={(listStats) => change({ listStats })}>
              {t("List the size and the time of the last change")}
            </Checkbox>
            <p className="muted small">
              {t("Each edit then changes the list of resources too, and agents fetch it again.")}
            </p>
          </Labelled>
        </div>
      </Section>
      <Section
        title={t("Also returns")}
        hint={t("other resources whose contents follow in the same read")}
      >
        {numbered(also).map(({ entry, index }) => (
          <div key={index} className="row">
            <div className="grow field line-field">
              <UriField
                field={{ name: "also", index }}
                value={entry}
                onChange={(uri) => change({ also: also.with(index, uri) })}
              />
            </div>
            <Button
              look="link"
              icon={X}
              label={t("Remove")}
              onPress={() => change({ also: also.toSpliced(index, 1) })}
            />
          </div>
        ))}
        <div className="row">
          <Button icon={Plus} onPress={() => change({ also: [...also, ""] })}>
            {t("Add a resource")}
          </Button>
        </div>
      </Section>
    </>
  );
}
