import { Meter as AriaMeter } from "react-aria-components";

export function Meter({ label, share }: { label: string; share: number }) {
  return (
    <AriaMeter className="meter" aria-label={label} value={share} maxValue={1}>
      {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
    </AriaMeter>
  );
}
