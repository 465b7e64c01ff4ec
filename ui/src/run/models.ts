// The models that are set up, and the one in use.
import { create } from "zustand";
import type { Model } from "../host/bindings";
import { useCall } from "../host/queries";
import { t } from "../i18n";

const useChosen = create<string | null>(() => null);

export function chooseModel(id: string) {
  useChosen.setState(id, true);
}

export function useModels() {
  const { data, error } = useCall("list_models", {}, { follows: "nothing" });
  const [id, models] = [useChosen(), data ?? []];
  return {
    models,
    chosen: models.find((model) => model.id === id) ?? models[0],
    loaded: !!data,
    error,
  };
}

export function modelLabel({ settings, destination }: Model): string {
  return `${settings.name} · ${destination.host}`;
}

/** Where a button sends, for it to say. */
export function hosts(...models: Model[]): { host: string } {
  const [first = "", second] = new Set(models.map(({ destination }) => destination.host));
  return { host: second ? t("{first} and {second}", { first, second }) : first };
}
