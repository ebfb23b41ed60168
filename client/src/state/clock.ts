import { connection } from "../net/connection";

let offsetMs = 0;

function setClock({ now_ms }: { now_ms: number }): void {
  offsetMs = now_ms - Date.now();
}

connection.on("hello", setClock);
connection.on("clock", setClock);

/** Seconds since 1970 on the game's clock, which need not agree with this machine's. */
export function gameNow(): number {
  return (Date.now() + offsetMs) / 1000;
}
