// Things that are over in a moment: arrows, bursts of sparks, chips and dust, and goods in flight.
import { Color, Euler, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Point } from "../net/protocol";
import { calm } from "../state/settings";
import { now } from "./frame";
import { Model } from "./models/model";
import { Models } from "./models/models";
import { part, plainBlock } from "./models/shapes";
import { scatter } from "./random";

const TOWER_HEIGHT = 2.8;
const CHEST_HEIGHT = 0.6;
const UP = new Vector3(0, 1, 0);
const GRAVITY = 11;
// A page that is out of sight draws no frames, and so ends no effects.
const MOST_RUNNING = 200;

const ARROW = [
  part("box", [0.07, 0.07, 0.9], [0, 0, 0], "#6b4229"),
  part("pyramid", [0.2, 0.28, 0.2], [0, 0, 0.55], "#ffffff", [90, 0, 0]),
  part("box", [0.24, 0.05, 0.24], [0, 0, -0.4], "#ffcf4d"),
];
const GRAINS = {
  puff: [part("sphere", [1, 1, 1], [0, 0, 0], "#ffffff")],
  chip: [part("prism", [1, 0.8, 0.5], [0, 0, 0], "#ffffff")],
};
const GLOW = new MeshBasicMaterial();
const CONFETTI = ["#f0715c", "#ffcf4d", "#6fa9ee", "#7fd165", "#ff9dbe", "#ab7be8"];

interface Burst {
  /** Chips are thrown up and fall. Puffs drift. */
  grain: keyof typeof GRAINS;
  colors: string[];
  count: number;
  size: number;
  reach: number;
  height: number;
  seconds: number;
  glows?: boolean;
}

const BURSTS = {
  sparks: {
    grain: "chip",
    colors: ["#ffe56b", "#fff"],
    count: 8,
    size: 0.2,
    reach: 1.1,
    height: 0.6,
    seconds: 0.45,
    glows: true,
  },
  chips: { grain: "chip", colors: ["#f3d29a"], count: 6, size: 0.2, reach: 0.9, height: 0.5, seconds: 0.6 },
  rubble: {
    grain: "chip",
    colors: ["#b4bac9", "#969db2"],
    count: 14,
    size: 0.36,
    reach: 1.6,
    height: 0.5,
    seconds: 0.75,
  },
  confetti: { grain: "chip", colors: CONFETTI, count: 70, size: 0.26, reach: 5, height: 2, seconds: 1.7, glows: true },
  smoke: { grain: "puff", colors: ["#ffffff"], count: 8, size: 0.6, reach: 0.7, height: 0.4, seconds: 0.55 },
  dust: { grain: "puff", colors: ["#ffe9c8"], count: 16, size: 0.55, reach: 2, height: 0.1, seconds: 0.7 },
} satisfies Record<string, Burst>;

const transform = new Matrix4();
const angles = new Euler();
const scale = new Vector3();
const tint = new Color();

const raised = ({ x, y }: Point, height: number) => new Vector3(x, height, y);
const arc = (from: Vector3, to: Vector3, rise: number, share: number) =>
  from
    .clone()
    .lerp(to, share)
    .addScaledVector(UP, Math.sin(share * Math.PI) * rise);

export class Effects extends Models {
  private running: { start: number; seconds: number; draw(share: number): void }[] = [];
  private bursts = 0;

  /** It shows who is shooting at whom, so it is there even while motion is reduced. */
  shoot(tower: Point, goblin: Point): void {
    const along = (share: number) => arc(raised(tower, TOWER_HEIGHT), raised(goblin, CHEST_HEIGHT), 0.6, share);
    this.run(0.3, (share) => {
      transform
        .identity()
        .lookAt(along(share + 0.05), along(share), UP)
        .setPosition(along(share));
      this.shadowless("arrow", () => ARROW).draw(transform);
    });
  }

  /** An item hops from one place to someone, who may be moving. */
  toss(item: string, from: Point, to: () => Point | undefined): void {
    if (calm.get()) return;
    this.run(0.55, (share) => {
      transform.makeRotationY(share * 5).scale(scale.setScalar(0.62 * Math.sin((0.2 + share * 0.7) * Math.PI)));
      transform.setPosition(arc(raised(from, 0.8), raised(to() ?? from, CHEST_HEIGHT), 1.3, share));
      this.look(`item.${item}`, () => plainBlock(0.7, 0.7, 0.6), true).draw(transform);
    });
  }

  burst(kind: keyof typeof BURSTS, at: Point, changes: Partial<Burst> = {}): void {
    if (calm.get()) return;
    const [burst, seed] = [{ ...BURSTS[kind], ...changes }, this.bursts++];
    this.run(burst.seconds, (share) => this.drawBurst(burst, at, seed, share));
  }

  draw(): void {
    const time = now();
    this.startFrame();
    this.running = this.running.filter(({ start, seconds }) => time - start < seconds);
    for (const { start, seconds, draw } of this.running) draw((time - start) / seconds);
  }

  private run(seconds: number, draw: (share: number) => void): void {
    if (this.running.push({ start: now(), seconds, draw }) > MOST_RUNNING) this.running.shift();
  }

  private drawBurst(burst: Burst, { x, y }: Point, seed: number, share: number): void {
    const { grain, colors, count, size, reach, height, seconds, glows } = burst;
    const make = () => new Model(GRAINS[grain], { paint: glows ? GLOW : undefined, shadowless: true });
    const model = this.cached(`${grain} ${glows}`, make);
    const hop = (GRAVITY * seconds * seconds * share * (1 - share)) / 2;
    for (let index = 0; index < count; index++) {
      const vigour = 0.5 + scatter(seed, index) * 0.7;
      const angle = ((index + scatter(seed, index, 1)) / count) * Math.PI * 2;
      const out = grain === "chip" ? reach * vigour * share : reach * (1 - (1 - share) ** 3);
      const up =
        grain === "chip"
          ? height * (1 - share * share) + hop * (0.4 + scatter(seed, index, 2))
          : height + share * vigour * 0.7;
      transform.makeRotationFromEuler(angles.set(index + share * 9, angle, share * 6));
      transform.scale(scale.setScalar(size * vigour * (1 - share ** 3)));
      transform.setPosition(x + Math.cos(angle) * out, up, y + Math.sin(angle) * out);
      model.draw(transform, tint.set(colors[index % colors.length] ?? "#ffffff"));
    }
  }
}
