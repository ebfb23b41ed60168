// What an avatar holds and wears. Whatever size a look is, it is made to fit.
import { Euler, Matrix4, Vector3 } from "three";
import type { Figure, Wears } from "../../net/protocol";
import type { Figures } from "../models/figures";
import type { Rig } from "./rig";

const HELD = { length: 0.95, grip: 0.16 };
const FIST = new Matrix4().makeRotationFromEuler(new Euler(1, 0, 0.5, "ZXY")).setPosition(0, -0.23, 0.02);
const ARMOUR = new Vector3(0.66, 0.44, 0.56);
const OVERHEAD = { size: 0.95, height: 1.4 };

const fitted = new Matrix4();
const within = (most: number) => (size: Vector3) => size.setScalar(most / Math.max(...size));

export function drawWorn(figures: Figures, { hand, body, overhead }: Wears, rig: Rig, seconds: number): void {
  // `share` says which height of the look is put at `y`.
  const put = (figure: Figure, on: Matrix4, y: number, share: number, scaleFor: (size: Vector3) => Vector3) => {
    const bounds = figures.boundsOf(figure);
    const size = bounds.getSize(new Vector3()).addScalar(1e-3);
    const scale = scaleFor(size.clone());
    const origin = bounds.getCenter(new Vector3()).setY(bounds.min.y + size.y * share);
    fitted.makeScale(scale.x, scale.y, scale.z).setPosition(new Vector3(0, y, 0).sub(origin.multiply(scale)));
    figures.draw(figure, fitted.premultiply(on), seconds);
  };
  if (hand && !overhead) put(hand, rig.arms[-1].clone().multiply(FIST), 0, HELD.grip, within(HELD.length));
  if (body) put(body, rig.trunk, 0.39, 0.5, (size) => ARMOUR.clone().divide(size));
  if (overhead) put(overhead, rig.trunk, OVERHEAD.height, 0, within(OVERHEAD.size));
}
