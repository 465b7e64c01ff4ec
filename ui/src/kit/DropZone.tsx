import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { addDropZone } from "./files";

type Props = { onDrop: (paths: string[]) => unknown; children: ReactNode };

export function DropZone({ onDrop, children }: Props) {
  const zone = useRef<HTMLDivElement>(null);
  const [over, hover] = useState(false);
  const drop = useEffectEvent(onDrop);
  useEffect(() => addDropZone(zone.current as Element, { drop, hover }), []);
  return (
    <div ref={zone} className={`row drop-zone ${over ? "over" : ""}`}>
      {children}
    </div>
  );
}
