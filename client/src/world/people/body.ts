import { Group, MathUtils, Matrix4, Mesh, Object3D, Vector3 } from "three";
import type { Figure, Part, Point, Wears } from "../../net/protocol";
import type { Figures } from "../models/figures";
import { Gait } from "./gait";
import { outfitOf } from "./outfit";
import { geometryOf, PAINT } from "../models/shapes";

const SWING_SECONDS = 0.35;
const HELD = { length: 0.95, grip: 0.16 };
const ARMOUR = new Vector3(0.66, 0.44, 0.56);
const OVERHEAD = { size: 0.95, height: 1.3 };

const fitted = new Matrix4();

function meshOf(parts: Part[]): Mesh {
  const mesh = new Mesh(geometryOf(parts), PAINT);
  mesh.castShadow = true;
  return mesh;
}

/** One avatar's body. */
export class Body extends Group {
  knockedOut = false;
  wears: Wears = {};
  private readonly fist = new Object3D();
  private readonly trunk: Mesh;
  private readonly limbs: { side: number; arm: Mesh; foot: Mesh }[];
  private readonly gait: Gait;
  private fall = 0;
  private swingLeft = 0;

  constructor(id: string, { x, y }: Point) {
    super();
    this.gait = new Gait({ x, y });
    const outfit = outfitOf(id);
    this.trunk = meshOf(outfit.body);
    this.limbs = [-1, 1].map((side) => ({ side, arm: meshOf(outfit.arm), foot: meshOf(outfit.foot) }));
    for (const { side, arm, foot } of this.limbs) {
      arm.position.set(side * 0.17, 0.56, 0);
      if (side < 0) arm.add(this.fist);
      foot.position.x = side * 0.11;
      this.trunk.add(arm);
      this.add(foot);
    }
    this.fist.position.set(0, -0.24, 0.02);
    this.fist.rotation.set(0.3, 0, 1.1, "ZXY");
    this.add(this.trunk);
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

  /** Whatever size a look is, it is made to fit. */
  drawWorn(figures: Figures, seconds: number): void {
    const { hand, body, overhead } = this.wears;
    // `share` says which height of the look is put at `y`.
    const put = (figure: Figure, on: Object3D, y: number, share: number, scaleFor: (size: Vector3) => Vector3) => {
      const bounds = figures.boundsOf(figure);
      const size = bounds.getSize(new Vector3()).addScalar(1e-3);
      const scale = scaleFor(size.clone());
      const origin = bounds.getCenter(new Vector3()).setY(bounds.min.y + size.y * share);
      fitted.makeScale(scale.x, scale.y, scale.z).setPosition(new Vector3(0, y, 0).sub(origin.multiply(scale)));
      on.updateWorldMatrix(true, false);
      figures.draw(figure, fitted.premultiply(on.matrixWorld), seconds);
    };
    const within = (most: number) => (size: Vector3) => size.setScalar(most / Math.max(...size));
    if (hand && !overhead) put(hand, this.fist, 0, HELD.grip, within(HELD.length));
    if (body) put(body, this.trunk, 0.39, 0.5, (size) => ARMOUR.clone().divide(size));
    if (overhead) put(overhead, this.trunk, OVERHEAD.height, 0, within(OVERHEAD.size));
  }

  release(): void {
    this.removeFromParent();
    for (const mesh of [this.trunk, ...this.limbs.flatMap(({ arm, foot }) => [arm, foot])]) mesh.geometry.dispose();
  }

  private pose(seconds: number): void {
    const step = this.gait.step(seconds);
    const swing = Math.sin((this.swingLeft / SWING_SECONDS) * Math.PI);
    this.trunk.position.y = Math.abs(step) * 0.1 + Math.sin(seconds * 2.4) * 0.012;
    // Leaning back a little at rest shows the face to a camera that looks down.
    this.trunk.rotation.set(this.gait.stride * 0.2 + swing * 0.45 - 0.1, 0, step * 0.07);
    for (const { side, arm, foot } of this.limbs) {
      if (this.wears.overhead) arm.rotation.set(0, 0, side * 2.1);
      else arm.rotation.set(side * step * 0.9 - swing * 2, 0, side * 0.55);
      foot.position.z = side * step * 0.16;
    }
  }
}
