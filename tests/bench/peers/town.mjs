// The game that both peers run: avatars with a speed limit, and colonists who make trips, at three ticks a second.
export const TICK_MS = 1000 / 3;
export const BROADCAST_MS = 100;

const [SPEED, SAVED_SECONDS] = [5, 2];
const COLONISTS = 30;

/** Moves `avatar` as far towards the place as its allowance goes. */
export function walk(avatar, pace, { x, y }) {
  if (!Number.isFinite(x) || !Number.isFinite(y)) return;
  const now = performance.now();
  pace.left = Math.min(SPEED * SAVED_SECONDS, (pace.left ?? Infinity) + ((now - (pace.at ?? now)) / 1000) * SPEED);
  pace.at = now;
  const wanted = Math.hypot(x - avatar.x, y - avatar.y);
  const share = Math.min(1, pace.left / wanted);
  pace.left -= wanted * share || 0;
  avatar.x = share < 1 ? avatar.x + (x - avatar.x) * share : x;
  avatar.y = share < 1 ? avatar.y + (y - avatar.y) * share : y;
}

/** Only the start of a trip is sent, as in Gristmill, and they start about as often. */
export class Town {
  tick = 0;
  food = 0;
  due = Array.from({ length: COLONISTS }, (_, i) => i * 4);

  /** Calls `setOut(index, trip)` for each who does. */
  step(setOut) {
    this.tick++;
    for (let i = 0; i < COLONISTS; i++) {
      if (this.due[i] > this.tick) continue;
      this.food++;
      this.due[i] = this.tick + 105 + i;
      setOut(i, { x: 20 + i, y: 20 + (this.tick % 20), from: this.tick + 15, to: this.due[i] - 15 });
    }
  }
}
