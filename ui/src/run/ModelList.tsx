import { Plus } from "lucide-react";
import type { Model } from "../host/bindings";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { FailureNotice, Section } from "../kit/display";
import { useModels } from "./models";

/** `onEdit` gets no model when one is to be added. */
export function ModelList({ onEdit }: { onEdit: (model?: Model) => void }) {
  const { models, loaded, error } = useModels();
  return (
    <Section
      title={t("Models")}
      actions={
        <Button look="link" icon={Plus} onPress={() => onEdit()}>
          {t("Add a model")}
        </Button>
      }
    >
      <FailureNotice failure={error} />
      {loaded && models.length === 0 && (
        <p className="muted">
          {t("Add one to run prompts on it, and to see which resource it picks.")}
        </p>
      )}
      {models.length > 0 && (
        <ul className="framed divided">
          {models.map((model) => (
            <li key={model.id} className="row padded">
              <button
                type="button"
                className="opens strong grow clip"
                onClick={() => onEdit(model)}
              >
                {model.settings.name}
              </button>
              <code className="clip muted">{model.destination.host}</code>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
