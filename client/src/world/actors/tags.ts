// What floats over actors: bars, which are sprites and so cost next to nothing, and names, which are HTML and so are
// kept to the nearest few.
import { MathUtils } from "three";
import type { Progress } from "../../net/places";
import type { Point } from "../../net/protocol";
import { USUAL_RADIUS } from "../../state/actors";
import { gameNow } from "../../state/clock";
import type { Sprites } from "../sprites";
import type { Theatre } from "../world";
import type { Body } from "./body";

const MOST_NAMES = 32;
const BAR_GAP = 0.24;
const HEALTH = "#ff5a52";
const PROGRESS = "#ffcf4d";

export function drawProgress(
  sprites: Sprites,
  { from_ms, to_ms, color = PROGRESS }: Progress,
  at: Point,
  height: number,
) {
  const share = MathUtils.clamp((gameNow() * 1000 - from_ms) / Math.max(1, to_ms - from_ms), 0, 1);
  sprites.bar(at, height, { width: 1.3, share, color });
}

/** As 4:07, or 1:04:07. */
function clockOf(untilMs: number): string {
  const seconds = Math.max(0, Math.ceil(untilMs / 1000 - gameNow()));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count: number) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** Returns the height that is clear of them. */
function drawBars(sprites: Sprites, body: Body, elapsed: number): number {
  const { health, max_health = 1, bar = "hurt", progress, radius = USUAL_RADIUS, size = 0 } = body.actor;
  let height = body.height + BAR_GAP / 2;
  const share = (health ?? 0) / max_health;
  body.healthShown = Math.max(share, body.healthShown - elapsed * 0.8);
  if (health && (bar === "always" || (bar === "hurt" && share < 1))) {
    const width = MathUtils.clamp(Math.max(size * 0.9, radius * 2.6), 0.8, 2.4);
    sprites.bar(body.place, height + BAR_GAP / 2, { width, share, before: body.healthShown, color: HEALTH });
    height += BAR_GAP;
  }
  if (!progress) return height;
  drawProgress(sprites, progress, body.place, height + BAR_GAP / 2);
  return height + BAR_GAP;
}

export function drawTags({ signs, sprites }: Theatre, inView: Body[], player: Point, elapsed: number): void {
  const named: { body: Body; height: number; gap: number }[] = [];
  for (const body of inView) {
    const { name, caption, progress, countdown_ms, bar, name_range = Infinity } = body.actor;
    const [height, gap] = [
      drawBars(sprites, body, elapsed),
      Math.hypot(body.place.x - player.x, body.place.y - player.y),
    ];
    // A boss's name is over its bar, at the top of the page.
    const hasWords = (name && bar !== "boss") || caption || progress?.label || countdown_ms;
    if (hasWords && gap <= name_range) named.push({ body, height, gap });
  }
  for (const { body, height } of named.sort((a, b) => a.gap - b.gap).slice(0, MOST_NAMES)) {
    const { id, name, caption, progress, countdown_ms, name_color: color } = body.actor;
    const lines = [name, caption, progress?.label, countdown_ms && clockOf(countdown_ms)].filter(Boolean);
    const style = `actor-tag ${color ? "signpost" : "unframed"} ${lines.length > 1 ? "lines" : "line"}`;
    signs.post({ key: id, style, text: lines.join("\n"), color }, body.place, height);
  }
}
