import { Group, MathUtils, Mesh } from "three";
import type { Part, Point } from "../net/protocol";
import { outfitOf } from "./outfit";
import { geometryOf, PAINT } from "./shapes";

const SWING_SECONDS = 0.35;
const STEPS_PER_SECOND = 4.5;
const SLOWEST_WALK = 0.4;

function meshOf(parts: Part[]): Mesh {
  const mesh = new Mesh(geometryOf(parts), PAINT);
  mesh.castShadow = true;
  return mesh;
}

/** One avatar's body, which works out its own gait and heading from where it is put. */
export class Figure extends Group {
  private readonly body: Mesh;
  private readonly limbs: { side: number; arm: Mesh; foot: Mesh }[];
  private heading = 0;
  private stride = 0;
  private swingLeft = 0;

  constructor(id: string, { x, y }: Point) {
    super();
    const outfit = outfitOf(id);
    this.body = meshOf(outfit.body);
    this.limbs = [-1, 1].map((side) => ({ side, arm: meshOf(outfit.arm), foot: meshOf(outfit.foot) }));
    for (const { side, arm, foot } of this.limbs) {
      arm.position.set(side * 0.17, 0.56, 0);
      arm.rotation.z = side * 0.55;
      foot.position.x = side * 0.11;
      this.body.add(arm);
      this.add(foot);
    }
    this.add(this.body);
    this.position.set(x, 0, y);
  }

  get place(): Point {
    return { x: this.position.x, y: this.position.z };
  }

  swingAt(target: Point): void {
    this.face(target);
    this.swingLeft = SWING_SECONDS;
  }

  moveTo(place: Point, elapsed: number, seconds: number): void {
    const isWalking = Math.hypot(place.x - this.position.x, place.y - this.position.z) > SLOWEST_WALK * elapsed;
    if (isWalking) this.face(place);
    this.position.set(place.x, 0, place.y);
    const turn = MathUtils.euclideanModulo(this.heading - this.rotation.y + Math.PI, Math.PI * 2) - Math.PI;
    this.rotation.y += turn * (1 - Math.exp(-14 * elapsed));
    this.stride = MathUtils.damp(this.stride, isWalking ? 1 : 0, 14, elapsed);
    this.swingLeft = Math.max(0, this.swingLeft - elapsed);
    this.pose(seconds);
  }

  release(): void {
    this.removeFromParent();
    for (const mesh of [this.body, ...this.limbs.flatMap(({ arm, foot }) => [arm, foot])]) mesh.geometry.dispose();
  }

  private face({ x, y }: Point): void {
    this.heading = Math.atan2(x - this.position.x, y - this.position.z);
  }

  private pose(seconds: number): void {
    const step = Math.sin(seconds * STEPS_PER_SECOND * Math.PI) * this.stride;
    const swing = Math.sin((this.swingLeft / SWING_SECONDS) * Math.PI);
    this.body.position.y = Math.abs(step) * 0.1 + Math.sin(seconds * 2.4) * 0.012;
    // Leaning back a little at rest shows the face to a camera that looks down.
    this.body.rotation.set(this.stride * 0.2 + swing * 0.45 - 0.1, 0, step * 0.07);
    for (const { side, arm, foot } of this.limbs) {
      arm.rotation.x = side * step * 0.9 - swing * 2;
      foot.position.z = side * step * 0.16;
    }
  }
}
