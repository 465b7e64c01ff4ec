import { useEffect, useState } from "react";
import { prefer, usePreferences } from "../app/preferences";
import { useLatest } from "../host/queries";
import { plural, t } from "../i18n";
import { Segmented } from "../kit/inputs";

const COUNT_AFTER_MS = 250;

export function SourceSwitch() {
  const showSource = usePreferences((preferences) => preferences.showSource);
  return (
    <Segmented
      label={t("How tags are shown")}
      value={showSource ? "source" : "visual"}
      options={[
        ["visual", t("Visual")],
        ["source", t("Source")],
      ]}
      onChange={(view) => prefer({ showSource: view === "source" })}
    />
  );
}

export function TokenCount({ texts }: { texts: string[] }) {
  const text = texts.join("\n");
  const [args, setArgs] = useState<{ text: string } | null>(null);
  useEffect(() => {
    const timer = setTimeout(setArgs, COUNT_AFTER_MS, { text });
    return () => clearTimeout(timer);
  }, [text]);
  return <Tokens count={useLatest("count_tokens", args)?.result ?? 0} />;
}

export function Tokens({ count }: { count: number }) {
  return (
    count > 0 && (
      <span
        className="muted small tokens"
        title={t("An estimate, counted with the o200k tokenizer")}
      >
        {plural(count, "≈ {count} token", "≈ {count} tokens")}
      </span>
    )
  );
}
