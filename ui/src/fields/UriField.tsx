// The address of another resource: picked from the workspace, or typed with arguments in it.
import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { newArgument, useScope } from "../code/scope";
import { TemplateEditor } from "../code/TemplateEditor";
import type { Field, ResourceChoice } from "../host/bindings";
import { useCall } from "../host/queries";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Finder } from "../kit/Finder";
import { useCommitOnLeave } from "../kit/inputs";
import { itemLabel } from "../library/items";

type Props = { field: Field; value: string; onChange: (uri: string) => void };

export function UriField({ field, value, onChange }: Props) {
  const { text, type, commit } = useCommitOnLeave(value, onChange);
  const [picking, setPicking] = useState(false);
  const { declare } = useScope();
  const pick = ({ source, variables }: ResourceChoice) => {
    setPicking(false);
    onChange(source);
    for (const name of variables) declare?.(newArgument(name, { required: true }));
  };
  return (
    <div className="row uri-field" data-uncommitted={text !== value || undefined}>
      <div className="grow">
        <TemplateEditor
          field={field}
          mode="line"
          className="line mono"
          label={t("Address")}
          placeholder={t("Pick a resource, or type its address")}
          value={text}
          onChange={type}
          onLeave={commit}
        />
      </div>
      <DialogTrigger isOpen={picking} onOpenChange={setPicking}>
        <Button look={value ? "link" : "plain"}>
          {t("Pick")}
          <ChevronDown aria-hidden />
        </Button>
        <Popover className="popover picker" placement="bottom end">
          <Dialog aria-label={t("Pick a resource")}>
            <Picker onPick={pick} />
          </Dialog>
        </Popover>
      </DialogTrigger>
    </div>
  );
}

function Picker({ onPick }: { onPick: (choice: ResourceChoice) => void }) {
  const [typed, setTyped] = useState("");
  const choices = useCall("resource_choices", { typed }, { keep: true }).data;
  const entries = choices?.map((choice) => ({
    id: choice.resource.uri,
    text: itemLabel(choice.resource),
    hint: choice.resource.uri,
    run: () => onPick(choice),
  }));
  return (
    <Finder
      label={t("Find a resource")}
      placeholder={t("Find a resource")}
      query={typed}
      onQuery={setTyped}
      groups={[{ title: t("Resources"), entries: entries ?? [] }]}
      empty={choices ? t("No served resource matches.") : t("Loading…")}
    />
  );
}
