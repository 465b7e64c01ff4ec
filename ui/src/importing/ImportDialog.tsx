// An import from start to end: its source, the plan, then the report.
import { useState } from "react";
import type { ImportSource } from "../host/bindings";
import { Plan } from "./Plan";
import { filesAt, Sources } from "./Sources";

export function ImportDialog({ dropped }: { dropped?: string[] }) {
  const [source, setSource] = useState<ImportSource | undefined>(dropped && filesAt(dropped));
  const [isChoosing, setChoosing] = useState(!dropped);
  const choose = (source: ImportSource) => {
    setSource(source);
    setChoosing(false);
  };
  return source && !isChoosing ? (
    <Plan source={source} onChange={setSource} onBack={() => setChoosing(true)} />
  ) : (
    <Sources last={source} onChoose={choose} />
  );
}
