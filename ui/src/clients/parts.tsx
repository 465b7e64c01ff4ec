// What the Client and Compare tabs share.
import type { ReactNode } from "react";
import type { ClientBlock } from "../host/bindings";
import { t } from "../i18n";
import { FailureNotice, Loading } from "../kit/display";
import { numbered } from "../kit/lists";
import type { ClientViews } from "./views";
import "./clients.css";

/** While a tag is half typed, the last views stay, faded. */
export function Pending({ views, failure, children }: ClientViews & { children: ReactNode }) {
  return (
    <>
      <FailureNotice failure={failure} />
      {views.length === 0 && !failure && <Loading />}
      {views.length > 0 && (
        <div className={`stack result client-views ${failure ? "stale" : ""}`} inert={!!failure}>
          {children}
        </div>
      )}
    </>
  );
}

export function Spans({ block }: { block: ClientBlock }) {
  return numbered(block.spans).map(({ entry: { text, origin }, index }) => (
    <span
      key={index}
      className={origin}
      title={origin === "added" ? t("Added by Cuebook or the client") : undefined}
    >
      {text}
    </span>
  ));
}
