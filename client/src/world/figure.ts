import { Group, MathUtils, Mesh } from "three";
import type { Part, Point } from "../net/protocol";
import { Gait } from "./gait";
import { outfitOf } from "./outfit";
import { geometryOf, PAINT } from "./shapes";

const SWING_SECONDS = 0.35;

function meshOf(parts: Part[]): Mesh {
  const mesh = new Mesh(geometryOf(parts), PAINT);
  mesh.castShadow = true;
  return mesh;
}

/** One avatar's body. */
export class Figure extends Group {
  knockedOut = false;
  private readonly body: Mesh;
  private readonly limbs: { side: number; arm: Mesh; foot: Mesh }[];
  private readonly gait: Gait;
  private fall = 0;
  private swingLeft = 0;

  constructor(id: string, { x, y }: Point) {
    super();
    this.gait = new Gait({ x, y });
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
    return this.gait.place;
  }

  swingAt(target: Point): void {
    this.gait.face(target);
    this.swingLeft = SWING_SECONDS;
  }

  moveTo(place: Point, elapsed: number, seconds: number): void {
    this.gait.moveTo(place, elapsed);
    this.fall = MathUtils.damp(this.fall, this.knockedOut ? 1 : 0, 10, elapsed);
    this.position.set(place.x, this.fall * 0.25, place.y);
    this.rotation.set(-this.fall * 1.45, this.gait.turn, 0, "YXZ");
    this.swingLeft = Math.max(0, this.swingLeft - elapsed);
    this.pose(seconds);
  }

  release(): void {
    this.removeFromParent();
    for (const mesh of [this.body, ...this.limbs.flatMap(({ arm, foot }) => [arm, foot])]) mesh.geometry.dispose();
  }

  private pose(seconds: number): void {
    const step = this.gait.step(seconds);
    const swing = Math.sin((this.swingLeft / SWING_SECONDS) * Math.PI);
    this.body.position.y = Math.abs(step) * 0.1 + Math.sin(seconds * 2.4) * 0.012;
    // Leaning back a little at rest shows the face to a camera that looks down.
    this.body.rotation.set(this.gait.stride * 0.2 + swing * 0.45 - 0.1, 0, step * 0.07);
    for (const { side, arm, foot } of this.limbs) {
      arm.rotation.x = side * step * 0.9 - swing * 2;
      foot.position.z = side * step * 0.16;
    }
  }
}
