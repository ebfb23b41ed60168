import { Color, Matrix4, Vector3 } from "three";
import type { Part, Point } from "../../net/protocol";
import type { Models } from "./models";
import { part } from "./shapes";

const PUFFS = 4;
const PUFF_SECONDS = 3;
const PUFF = [part("sphere", [1, 0.9, 1], [0, 0, 0], "#ffffff")];

const transform = new Matrix4();
const stretch = new Vector3();
const tint = new Color();

/** The puffs that rise from a vent of a look that stands at this place. */
export function drawSmoke(
  layer: Models,
  { x, y }: Point,
  { at = [0, 0, 0], size: [width], color }: Part,
  seconds: number,
): void {
  for (let puff = 0; puff < PUFFS; puff++) {
    const age = (seconds / PUFF_SECONDS + puff / PUFFS) % 1;
    transform.makeRotationY(puff + age * 2).scale(stretch.setScalar(width * Math.sin(age ** 0.8 * Math.PI)));
    transform.setPosition(x + at[0] + age * age * width * 1.6, at[1] + age * width * 3.4, y + at[2]);
    layer.shadowless("puff", () => PUFF).draw(transform, tint.set(color));
  }
}
