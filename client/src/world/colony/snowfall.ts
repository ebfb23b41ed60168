import { BufferGeometry, Float32BufferAttribute, MathUtils, Points, PointsMaterial } from "three";
import type { Point } from "../../net/protocol";
import { scatter } from "../random";

const FLAKES = 500;
const SPAN = 36;
const HEIGHT = 9;

/** A box of flakes that wraps round the player, so that the snow stays put as they walk through it. */
export class Snowfall extends Points<BufferGeometry, PointsMaterial> {
  private readonly places = new Float32BufferAttribute(FLAKES * 3, 3);

  constructor() {
    super(new BufferGeometry(), new PointsMaterial({ color: "#ffffff", size: 0.3 }));
    this.geometry.setAttribute("position", this.places);
    this.frustumCulled = false;
  }

  /** None falls while `seconds` stands at 0. */
  draw(around: Point, winter: boolean, seconds: number): void {
    this.visible = winter && seconds > 0;
    if (!this.visible) return;
    const wrap = (value: number, middle: number) => middle + MathUtils.euclideanModulo(value - middle, SPAN) - SPAN / 2;
    for (let flake = 0; flake < FLAKES; flake++) {
      const x = scatter(6, flake) * SPAN + seconds * 0.3 + Math.sin(seconds + flake) * 0.3;
      const height = HEIGHT - ((scatter(7, flake) * HEIGHT + seconds) % HEIGHT);
      this.places.setXYZ(flake, wrap(x, around.x), height, wrap(scatter(8, flake) * SPAN, around.y));
    }
    this.places.needsUpdate = true;
  }

  release(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
