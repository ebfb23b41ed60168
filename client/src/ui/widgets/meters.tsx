import { Clock } from "lucide-react";
import { useEffect, useState } from "react";
import type { Words } from "../../locale/words";
import type { Widget } from "../../net/widgets";
import { gameNow } from "../../state/clock";
import { compact } from "../../state/controls";
import { accent } from "../common/accent";
import { useNumberFormat, useStore, useWords } from "../common/hooks";
import { tooltipOf } from "./tooltip";

const REFRESH_MS = 250;

function percentOf(value: number, full: number): number {
  return full > 0 ? Math.min(100, Math.max(0, (100 * value) / full)) : 100;
}

function Bar({ percent, label }: { percent: number; label?: string }) {
  return (
    <div className="bar" role="progressbar" aria-label={label} aria-valuenow={Math.round(percent)}>
      <div style={{ width: `${percent}%` }} />
    </div>
  );
}

export function Progress({ widget }: { widget: Widget<"progress"> }) {
  const format = useNumberFormat();
  const { value, max = 1, label } = widget;
  const percent = percentOf(value, max);
  const isCount = max > 1 && Number.isInteger(value) && Number.isInteger(max);
  return (
    <div className="meter" style={accent(widget.color)} {...tooltipOf(widget)}>
      {label && (
        <div className="meter-heading">
          {label}
          <small>{isCount ? `${format(value)} / ${format(max)}` : `${Math.round(percent)}%`}</small>
        </div>
      )}
      <Bar percent={percent} label={label} />
    </div>
  );
}

/** As "1d 0h 44m", "2h 4m 7s" or "7s": up to `most` units, from the largest that there is any of. */
function timeLeft(seconds: number, units: Words["widgets"]["units"], most: number): string {
  const parts = [
    { count: Math.floor(seconds / 86_400), unit: units.day },
    { count: Math.floor(seconds / 3600) % 24, unit: units.hour },
    { count: Math.floor(seconds / 60) % 60, unit: units.minute },
    { count: seconds % 60, unit: units.second },
  ];
  const largest = parts.findIndex(({ count }) => count > 0);
  const shown = largest < 0 ? parts.slice(-1) : parts.slice(largest, largest + most);
  return shown.map(({ count, unit }) => `${count}${unit}`).join(" ");
}

function useGameNow(): number {
  const [now, setNow] = useState(gameNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(gameNow()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

/** It counts only whole seconds, so it is never ahead of the server. */
export function GrowingCount({ count, growth }: { count: number; growth: NonNullable<Widget<"item">["growth"]> }) {
  const format = useNumberFormat();
  const seconds = Math.max(0, Math.floor(useGameNow() - growth.from));
  return format(Math.min(count + Math.floor(seconds * growth.per_second), Number.MAX_SAFE_INTEGER));
}

export function Countdown({ widget }: { widget: Widget<"countdown"> }) {
  const words = useWords().widgets;
  const { to, from, label } = widget;
  const isCompact = useStore(compact);
  const left = Math.max(0, to - useGameNow());
  return (
    <div className="meter" {...tooltipOf(widget)}>
      <div className="meter-heading">
        {label}
        <span className="timer" role="timer" aria-label={label}>
          <Clock />
          {timeLeft(Math.ceil(left), words.units, isCompact ? 2 : 3)}
        </span>
      </div>
      {from !== undefined && <Bar percent={percentOf(to - from - left, to - from)} label={label} />}
    </div>
  );
}
