import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `probe` gives something truthy, and returns that. The deadline only ends a test that has hung. */
export async function until(probe, what, deadlineMs = Number(process.env.PATIENCE_MS ?? 60_000)) {
  for (const started = Date.now(); Date.now() - started < deadlineMs; await sleep(5)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}
