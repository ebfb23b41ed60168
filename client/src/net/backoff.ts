const FIRST_MS = 400;
const LONGEST_MS = 10_000;

/** How long to wait after `failures` in a row. The jitter keeps a restarted server from meeting everyone at once. */
export function backoffMs(failures: number): number {
  return Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}
