// What another process has used.
import fs from "node:fs";

/** In all of its threads, the kernel's share included. */
export function processorSeconds(pid) {
  const tasks = fs.readdirSync(`/proc/${pid}/task`);
  return tasks.reduce((sum, task) => sum + parseInt(fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`)) / 1e9, 0);
}

/** `field` is VmRSS for all that is resident, or RssAnon to leave out mapped files such as the store. */
export function memoryMib(pid, field = "VmRSS") {
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

export const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];

/** Gristmill's histogram of ticks or of steps, as `[ms, how many ticks were done within that]`. */
export async function tickDelays(url, kind = "tick") {
  const buckets = (await (await fetch(url)).text()).matchAll(
    new RegExp(`${kind}_delay_seconds_bucket{le="(.*)"} (\\d+)`, "g"),
  );
  return [...buckets].map(([, bound, count]) => [bound === "+Inf" ? 1e9 : bound * 1000, Number(count)]);
}

/** The least bound that takes in that share of the ticks between two readings. */
export function delayPercentile(before, after, share) {
  const within = after.map(([, count], i) => count - before[i][1]);
  return after[within.findIndex((count) => count >= within.at(-1) * share)][0];
}
