import type { CSSProperties } from "react";

export function Gauge({ label, value, most }: { label: string; value: number; most: number }) {
  return (
    <span
      className="gauge"
      role="meter"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={most}
      style={{ "--share": Math.min(1, value / most) } as CSSProperties}
    />
  );
}
