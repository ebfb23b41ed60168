// Arrows in flight, and bursts of sparks and dust.
import { Color, Matrix4, Vector3 } from "three";
import type { Point } from "../net/protocol";
import { Models } from "./models/models";
import { part } from "./models/shapes";

const ARROW_SECONDS = 0.3;
const BURST_SECONDS = 0.5;
const TOWER_HEIGHT = 2.8;
const CHEST_HEIGHT = 0.6;
const UP = new Vector3(0, 1, 0);

const ARROW = [
  part("box", [0.07, 0.07, 0.9], [0, 0, 0], "#6b4229"),
  part("pyramid", [0.2, 0.28, 0.2], [0, 0, 0.55], "#ffffff", [90, 0, 0]),
  part("box", [0.24, 0.05, 0.24], [0, 0, -0.4], "#ffcf4d"),
];
const MOTE = [part("sphere", [0.25, 0.25, 0.25], [0, 0, 0], "#ffffff")];

const BURSTS = {
  sparks: { color: "#ffe56b", count: 5, size: 0.7, reach: 0.8, height: CHEST_HEIGHT },
  smoke: { color: "#ffffff", count: 8, size: 2.2, reach: 0.7, height: 0.4 },
  dust: { color: "#ffb08a", count: 14, size: 1.3, reach: 2, height: 0.1 },
};

export class Effects extends Models {
  private arrows: { from: Point; to: Point; start: number }[] = [];
  private bursts: { kind: keyof typeof BURSTS; at: Point; start: number; color: Color }[] = [];
  private readonly transform = new Matrix4();

  shoot(from: Point, to: Point, seconds: number): void {
    this.arrows.push({ from, to, start: seconds });
  }

  burst(kind: keyof typeof BURSTS, at: Point, seconds: number, color?: string): void {
    this.bursts.push({ kind, at, start: seconds, color: new Color(color ?? BURSTS[kind].color) });
  }

  draw(seconds: number): void {
    this.startFrame();
    this.arrows = this.arrows.filter(({ start }) => seconds - start < ARROW_SECONDS);
    this.bursts = this.bursts.filter(({ start }) => seconds - start < BURST_SECONDS);
    for (const { from, to, start } of this.arrows) this.drawArrow(from, to, (seconds - start) / ARROW_SECONDS);
    for (const { kind, at, start, color } of this.bursts)
      this.drawBurst(kind, at, color, (seconds - start) / BURST_SECONDS);
  }

  private drawArrow(from: Point, to: Point, age: number): void {
    const along = (share: number) =>
      new Vector3(from.x, TOWER_HEIGHT, from.y)
        .lerp(new Vector3(to.x, CHEST_HEIGHT, to.y), share)
        .addScaledVector(UP, Math.sin(share * Math.PI) * 0.6);
    this.transform.lookAt(along(age + 0.05), along(age), UP).setPosition(along(age));
    this.own("arrow", () => ARROW, false).draw(this.transform);
  }

  private drawBurst(kind: keyof typeof BURSTS, { x, y }: Point, color: Color, age: number): void {
    const { count, size, reach, height } = BURSTS[kind];
    const [out, scale] = [reach * (1 - (1 - age) ** 3), size * (1 - age * age)];
    for (let index = 0; index < count; index++) {
      const angle = (index / count) * Math.PI * 2 + x;
      this.transform.makeScale(scale, scale, scale);
      this.transform.setPosition(
        x + Math.cos(angle) * out,
        height + age * (0.3 + (index % 2) * 0.5),
        y + Math.sin(angle) * out,
      );
      this.own("mote", () => MOTE, false).draw(this.transform, color);
    }
  }
}
