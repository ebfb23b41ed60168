import { Clock } from "lucide-react";
import { useEffect, useState } from "react";
import type { Widget } from "../../net/widgets";
import { gameNow } from "../../state/clock";
import { accent } from "../common/accent";
import { useNumberFormat, useWords } from "../common/hooks";
import { tooltipOf } from "./tooltip";

const DAY_SECONDS = 86_400;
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

/** As 4:07 or 2:04:07. */
function clockFace(seconds: number): string {
  return new Date(seconds * 1000)
    .toISOString()
    .slice(11, 19)
    .replace(/^(00:)?0?/, "");
}

function useSecondsUntil(time: number): number {
  const [now, setNow] = useState(gameNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(gameNow()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, time - now);
}

export function Countdown({ widget }: { widget: Widget<"countdown"> }) {
  const words = useWords().widgets;
  const { to, from, label } = widget;
  const left = useSecondsUntil(to);
  const days = Math.floor(Math.ceil(left) / DAY_SECONDS);
  return (
    <div className="meter" {...tooltipOf(widget)}>
      <div className="meter-heading">
        {label}
        <span className="timer" role="timer" aria-label={label}>
          <Clock />
          {days > 0 && `${words.days(days)} `}
          {clockFace(Math.ceil(left) % DAY_SECONDS)}
        </span>
      </div>
      {from !== undefined && <Bar percent={percentOf(to - from - left, to - from)} label={label} />}
    </div>
  );
}
