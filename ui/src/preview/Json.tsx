import { Copy } from "lucide-react";
import { useEditing } from "../draft/context";
import { t } from "../i18n";
import { Button } from "../kit/Button";
import { Section } from "../kit/display";
import { copy } from "../kit/Toasts";

/** The reply as it goes on the wire. */
export function Json({ method }: { method: string }) {
  const json = useEditing().preview?.json ?? "";
  return (
    <Section
      title={t("The reply to {method}", { method })}
      actions={
        <Button look="link" icon={Copy} onPress={() => copy(json)}>
          {t("Copy")}
        </Button>
      }
    >
      <pre className="framed padded wire">{json}</pre>
    </Section>
  );
}
