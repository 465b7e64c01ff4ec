// What the user decides about the rows of a plan.
import type { ChosenRow, ImportChoice, ReportEntry } from "../host/bindings";

export type Choices = ReadonlyMap<ReportEntry, ImportChoice | undefined>;

export type Choosing = {
  choices: Choices;
  choose: (entries: ReportEntry[], choice: ImportChoice | undefined) => void;
};

export function isChange({ outcome }: ReportEntry): boolean {
  return outcome === "created" || outcome === "updated";
}

export function chosenRows(choices: Choices): ChosenRow[] {
  return [...choices].flatMap(([{ path, name }, choice]) => (choice ? { path, name, choice } : []));
}
