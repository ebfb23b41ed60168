// The range, ticks and labels of a chart's axes.
import { dateOf } from "../../state/clock";

export interface Axis {
  ticks: number[];
  /** From 0 at the start of the axis to 1 at its end. */
  share(value: number): number;
  label(value: number): string;
}

const TICKS = 4;
const DAY_SECONDS = 86_400;

function extentOf(values: number[], padding: number): [number, number] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return least < most ? [least, most] : [least - padding, most + padding];
}

const shareOf = (from: number, to: number) => (value: number) => (value - from) / (to - from);

/** Widened to round numbers, with a tick at every 1, 2 or 5 times a power of ten. */
export function numberAxis(values: number[], locale: string): Axis {
  const [least, most] = extentOf(values, Math.max(1, Math.abs(values[0] ?? 0) / 10));
  const rough = (most - least) / (TICKS + 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  const notation = step >= 1000 ? "compact" : "standard";
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    share: shareOf(first * step, last * step),
    label: new Intl.NumberFormat(locale, { notation, maximumSignificantDigits: 8 }).format,
  };
}

function dateStyle(spanSeconds: number): Intl.DateTimeFormatOptions {
  if (spanSeconds >= TICKS * DAY_SECONDS) return { month: "short", day: "numeric" };
  if (spanSeconds >= DAY_SECONDS) return { weekday: "short", hour: "numeric" };
  return { timeStyle: spanSeconds >= TICKS * 60 ? "short" : "medium" };
}

export function timeAxis(seconds: number[], locale: string): Axis {
  const [least, most] = extentOf(seconds, 3600);
  return {
    ticks: Array.from({ length: TICKS + 1 }, (_, index) => least + ((most - least) * index) / TICKS),
    share: shareOf(least, most),
    label: (value) => dateOf(value).toLocaleString(locale, dateStyle(most - least)),
  };
}
