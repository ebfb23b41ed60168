// Pointers at the edge of the view towards goblins that are outside it, one for each direction that has any.
import type { Point } from "../net/protocol";
import { Label, setText } from "./label";
import type { Stage } from "./stage";

const DIRECTIONS = 12;
// The rim of the view is mostly under the HUD.
const BORDER_TILES = 1.5;
// They sit on an ellipse, which misses the HUD's corners, and is short enough to miss its bars.
const INSET = { x: 36, y: 112 };

export const isOutOfView = (stage: Stage, place: Point) => !stage.sees(place, -BORDER_TILES);

/** Puts a `lookout` label at the edge of the view, pointing outwards. */
export function pinToRim(label: Label, stage: Stage, bearing: number): void {
  const [halfWidth, halfHeight] = [stage.size.x / 2, stage.size.y / 2];
  const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
  const radius = 1 / Math.hypot(cos / (halfWidth - INSET.x), sin / (halfHeight - INSET.y));
  label.moveTo({ x: halfWidth + cos * radius, y: halfHeight + sin * radius });
  label.element.style.setProperty("--bearing", `${bearing.toFixed(2)}rad`);
}

export class Lookouts {
  private readonly pointers: { label: Label; count: HTMLElement }[];

  constructor(host: HTMLElement) {
    this.pointers = Array.from({ length: DIRECTIONS }, () => {
      const label = new Label(host, "lookout");
      label.element.hidden = true;
      return { label, count: label.addSpan("count") };
    });
  }

  draw(stage: Stage, goblins: Point[]): void {
    const bearings = goblins.filter((place) => isOutOfView(stage, place)).map((place) => stage.bearingOf(place));
    const directionOf = (bearing: number) => Math.round((bearing / (Math.PI * 2) + 1) * DIRECTIONS) % DIRECTIONS;
    this.pointers.forEach(({ label, count }, direction) => {
      const here = bearings.filter((bearing) => directionOf(bearing) === direction);
      const [bearing] = here;
      label.element.toggleAttribute("hidden", bearing === undefined);
      if (bearing === undefined) return;
      pinToRim(label, stage, bearing);
      setText(count, String(here.length));
    });
  }

  release(): void {
    for (const { label } of this.pointers) label.remove();
  }
}
