import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { prefer, usePreferences } from "./preferences";
import "./Split.css";
import { t } from "../i18n";

const SIDES = {
  tree: { share: 17, least: "190px" },
  aside: { share: 40, least: "300px" },
};

type Props = { side: keyof typeof SIDES; pane: ReactNode; children: ReactNode };

/** The main content beside a pane whose width the user can drag, and which is remembered. */
export function Split({ side, pane, children }: Props) {
  const share = usePreferences.getState().panes[side] ?? SIDES[side].share;
  const main = (
    <Panel id={`beside-${side}`} minSize={side === "tree" ? "760px" : "450px"}>
      {children}
    </Panel>
  );
  return (
    <Group
      defaultLayout={{ [side]: share, [`beside-${side}`]: 100 - share }}
      onLayoutChanged={(layout, { isUserInteraction }) => {
        if (isUserInteraction)
          prefer({ panes: { ...usePreferences.getState().panes, [side]: layout[side] ?? share } });
      }}
    >
      {side === "aside" && main}
      {side === "aside" && (
        <Separator className="splitter" aria-label={t("Resize the side pane")} />
      )}
      <Panel id={side} minSize={SIDES[side].least}>
        {pane}
      </Panel>
      {side === "tree" && <Separator className="splitter" aria-label={t("Resize the library")} />}
      {side === "tree" && main}
    </Group>
  );
}
