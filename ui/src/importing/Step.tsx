import type { ReactNode } from "react";
import { Dialog, Heading } from "react-aria-components";
import { Overlay } from "../kit/dialogs";

type Props = { title: string; extra?: ReactNode; actions: ReactNode; children: ReactNode };

/** A dialog whose buttons lead on to another, rather than close it. */
export function Step({ title, extra, actions, children }: Props) {
  return (
    <Overlay className="wide">
      <Dialog className="dialog stack">
        <Heading slot="title">{title}</Heading>
        {children}
        <div className="row form-actions">
          <div className="row grow">{extra}</div>
          {actions}
        </div>
      </Dialog>
    </Overlay>
  );
}
