// Where each part of a person is, for what they are doing.
import { Euler, Matrix4, Vector3 } from "three";
import type { Frame } from "../frame";
import type { Gait } from "./gait";
import { HIP, SHOULDER } from "./person";

export interface Posture {
  gait: Gait;
  size: number;
  /** Of the whole person's rhythm, in seconds, so that a crowd is not in step. */
  offbeat: number;
  /** While they work or fight: from 0 as the blow lands, to 1 with the arm drawn back. */
  lift?: number;
  carries?: "ahead" | "overhead";
  waving?: boolean;
  cheering?: boolean;
  sitting?: boolean;
  hungry?: boolean;
  /** Of their feet, in tiles. */
  altitude?: number;
  /** From 0 when upright to 1 when flat on their back. */
  fall?: number;
}

/** The right is -1, and holds the tool. */
export const SIDES = [-1, 1] as const;

const angles = new Euler();
const scale = new Vector3();

const limbs = () => ({ [-1]: new Matrix4(), [1]: new Matrix4() });

/** Its matrices are in the world, and last until the next `pose`. */
export class Rig {
  /** At the feet, and upright even if they are not. */
  readonly ground = new Matrix4();
  readonly trunk = new Matrix4();
  readonly arms = limbs();
  readonly legs = limbs();
  private readonly body = new Matrix4();

  pose(posture: Posture, { seconds, ambient }: Frame): this {
    const { gait, size, offbeat, lift, carries, waving, cheering, sitting, hungry, fall = 0, altitude = 0 } = posture;
    const step = gait.step((seconds + offbeat) * (hungry ? 0.6 : 1));
    const breath = Math.sin((ambient + offbeat) * 2.4);
    // Leaning back a little at rest shows the face to a camera that looks down.
    const lean = (lift === undefined ? gait.stride * 0.22 - 0.1 : 0.4 - lift * 0.6) + (hungry ? 0.25 : 0);
    this.ground
      .makeRotationY(gait.turn)
      .scale(scale.setScalar(size))
      .setPosition(gait.place.x, altitude - (sitting ? 0.16 : 0), gait.place.y);
    this.body
      .makeRotationX(-fall * 1.45)
      .setPosition(0, fall * 0.25, 0)
      .premultiply(this.ground);
    const squash = 1 + (Math.abs(step) - 0.5 * gait.stride) * 0.08 + breath * 0.012;
    this.trunk
      .makeRotationFromEuler(angles.set(lean, step * 0.12, step * 0.06))
      .scale(scale.set(1 / squash, squash, 1 / squash));
    this.trunk.setPosition(0, Math.abs(step) * 0.09, 0).premultiply(this.body);

    for (const side of SIDES) {
      let [reach, spread] = [side * step * 0.9, 0.5 + breath * 0.04];
      if (carries === "overhead" || cheering) [reach, spread] = [0, 2.3];
      else if (lift !== undefined) [reach, spread] = side < 0 ? [-0.5 - lift * 2.1, 0.25] : [-0.3 - lift * 0.6, 0.5];
      else if (carries) [reach, spread] = [-1.25, 0.2];
      else if (waving && side > 0) spread = 2 + Math.sin((ambient + offbeat) * 7) * 0.35;
      this.arms[side].makeRotationFromEuler(angles.set(reach, 0, side * spread));
      this.arms[side].setPosition(side * SHOULDER[0], SHOULDER[1], SHOULDER[2]).premultiply(this.trunk);
      this.legs[side].makeRotationX(sitting ? -1.5 : -side * step * 0.95);
      this.legs[side].setPosition(side * HIP[0], HIP[1] + Math.abs(step) * 0.06, 0).premultiply(this.body);
    }
    return this;
  }
}
