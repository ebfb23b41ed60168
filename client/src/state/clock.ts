import { connection } from "../net/connection";
import type { ClockReading } from "../net/protocol";

let offsetMs = 0;
let aheadOfUtcMs = 0;

function setClock({ now_ms, ahead_of_utc_ms = 0 }: ClockReading): void {
  offsetMs = now_ms - Date.now();
  aheadOfUtcMs = ahead_of_utc_ms;
}

connection.on("hello", setClock);
connection.on("clock", setClock);

/** Seconds since 1970 on the game's clock, which need not agree with this machine's. */
export function gameNow(): number {
  return (Date.now() + offsetMs) / 1000;
}

/** The date of a time on the game's clock, which may run ahead of the calendar. */
export function dateOf(seconds: number): Date {
  return new Date(seconds * 1000 - aheadOfUtcMs);
}
