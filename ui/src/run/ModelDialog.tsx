// Adding or changing a model. A key only ever travels from here to the host.
import { useState } from "react";
import type { KeyChoice, Model, Provider } from "../host/bindings";
import { call } from "../host/call";
import { refetch, useCall } from "../host/queries";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Dialog } from "../kit/dialogs";
import { Labelled, Segmented, Select, TextInput } from "../kit/inputs";
import { chooseModel } from "./models";

export function ModelDialog({ model, onClose }: { model?: Model; onClose: () => void }) {
  const [provider, setProvider] = useState<Provider>(model?.settings.provider ?? "ollama");
  const usual = useCall("usual_address", { provider }, { follows: "nothing" }).data ?? "";
  const [typedAddress, setAddress] = useState(model?.settings.address);
  const address = typedAddress ?? usual;
  const [name, setName] = useState(model?.settings.name ?? "");
  const [place, setPlace] = useState(model?.key.type ?? "none");
  const [key, setKey] = useState("");
  const [variable, setVariable] = useState(model?.key.type === "variable" ? model.key.name : "");
  const hasKey = model?.key.type === "keychain";

  const save = async () => {
    const choices: Record<typeof place, KeyChoice> = {
      none: { type: "none" },
      keychain: hasKey && !key ? { type: "unchanged" } : { type: "keychain", key },
      variable: { type: "variable", name: variable },
    };
    const settings = { provider, address, name };
    const saved = await call("save_model", {
      id: model?.id ?? null,
      settings,
      key: choices[place],
    });
    await refetch("list_models");
    if (!model) chooseModel(saved.id);
  };
  const remove = async (id: string) => {
    await call("remove_model", { id });
    await refetch("list_models");
    onClose();
  };
  return (
    <Dialog
      title={model ? t("Edit the model") : t("Add a model")}
      confirm={{ text: t("Save"), run: save }}
      extra={model && <Button onPress={() => remove(model.id)}>{t("Remove the model")}</Button>}
      onClose={onClose}
    >
      <Labelled text={t("Provider")}>
        <Select
          label={t("Provider")}
          value={provider}
          options={[
            ["ollama", "Ollama"],
            ["openAi", t("OpenAI-compatible")],
            ["anthropic", "Anthropic"],
            ["gemini", "Gemini"],
          ]}
          onChange={setProvider}
        />
      </Labelled>
      <Labelled text={t("Address")}>
        <TextInput
          label={t("Address")}
          className="mono"
          value={address}
          onChange={(text) => {
            setAddress(text);
            // A key belongs to one address, so the variable has to be named again too.
            if (model?.key.type === "variable" && variable === model.key.name) setVariable("");
          }}
        />
      </Labelled>
      <Labelled text={t("Model")}>
        <TextInput
          label={t("Name of the model")}
          className="mono"
          placeholder={t("As the provider names it")}
          value={name}
          onChange={setName}
          autoFocus
        />
      </Labelled>
      <Labelled text={t("Key")}>
        <Segmented
          label={t("Where the key is kept")}
          value={place}
          options={[
            ["none", t("No key")],
            ["keychain", t("Keychain")],
            ["variable", t("Variable")],
          ]}
          onChange={setPlace}
        />
        {place === "keychain" && (
          <TextInput
            label={t("Key")}
            type="password"
            autoComplete="off"
            placeholder={hasKey ? t("Saved. Type to replace it") : t("Paste the key")}
            value={key}
            onChange={setKey}
          />
        )}
        {place === "variable" && (
          <TextInput
            label={t("Name of the environment variable")}
            className="mono"
            placeholder={t("Its name, such as MODEL_KEY")}
            value={variable}
            onChange={setVariable}
          />
        )}
        {place !== "none" && (
          <p className="muted small">
            {t("The key goes only to this address, and never into a workspace, export or log.")}
          </p>
        )}
      </Labelled>
    </Dialog>
  );
}
