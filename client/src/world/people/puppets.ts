// Draws colonists and visitors. Each body part is one white model that is tinted for its wearer, so that the whole
// town takes as few draw calls as one colonist.
import { Color, Euler, Matrix4, Vector3 } from "three";
import type { Appearance, Part } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { FigureModel } from "../models/figureModel";
import type { Gait } from "./gait";
import { LUSTRE } from "../models/lustre";
import { UNTINTED } from "../models/model";
import { Models } from "../models/models";
import { BODY, fittingOf, hasOn, SMOCKS } from "./person";
import { pick, scatter, seedOf } from "../random";
import { part } from "../models/shapes";

export interface Pose {
  seed: number;
  appearance: Appearance;
  gait: Gait;
  job?: string;
  load?: string;
  working?: boolean;
  hungry?: boolean;
  waving?: boolean;
}

const WHITE = "#ffffff";
// Smaller than the players, who must find themselves in a crowd.
const SIZE = new Vector3().setScalar(0.8);
const BLOWS_PER_SECOND = 1.4;
const LOAD = new Matrix4().makeScale(0.6, 0.6, 0.6).setPosition(0, 0.3, 0.48);

const TOOL = [
  part("box", [0.05, 0.05, 0.6], [0, -0.24, 0.2], "#8a5a3c"),
  part("box", [0.08, 0.28, 0.16], [0, -0.29, 0.46], "#dfe6f2"),
];

const HATS: Record<string, Part[]> = {
  camp: [part("cone", [0.66, 0.42, 0.62], [0, 1.27, -0.14], "#e8584f", [-18, 0, 0])],
  farm: [part("cone", [0.98, 0.26, 0.98], [0, 1.2, -0.12], "#f5d67f", [-20, 0, 0])],
  sawmill: [part("cylinder", [0.58, 0.16, 0.62], [0, 1.16, -0.06], "#27a594", [-12, 0, 0])],
  bakery: [
    part("cylinder", [0.42, 0.24, 0.42], [0, 1.22, -0.1], WHITE, [-12, 0, 0]),
    part("cylinder", [0.58, 0.16, 0.58], [0, 1.4, -0.14], WHITE, [-12, 0, 0]),
  ],
  watchtower: [
    part("cone", [0.78, 0.36, 0.74], [0, 1.21, -0.1], "#b4bac9", [-14, 0, 0]),
    part("box", [0.06, 0.2, 0.2], [0, 1.44, -0.17], "#f0715c"),
  ],
};

/** For a job that a mod has added. */
const capFor = (job: string) => [
  part("cylinder", [0.56, 0.16, 0.56], [0, 1.17, -0.09], pick(SMOCKS, scatter(seedOf(job), 0)), [-12, 0, 0]),
];

/** For a resource without a look. */
const crateOf = (item: string) => [
  part("box", [0.7, 0.6, 0.6], [0, 0.3, 0], catalog.get()?.items[item]?.color ?? "#c9b79c"),
];

export class Puppets extends Models {
  private readonly ground = new Matrix4();
  private readonly trunk = new Matrix4();
  private readonly limb = new Matrix4();
  private readonly angles = new Euler();
  private readonly tint = new Color();

  draw({ seed, appearance, gait, job, load, working, hungry, waving }: Pose, seconds: number): void {
    const time = seconds + scatter(seed, 9) * 10;
    const step = gait.step(time * (hungry ? 0.6 : 1));
    // The arm rises slowly and falls fast.
    const beat = (time * BLOWS_PER_SECOND) % 1;
    const lift = working ? Math.min(beat / 0.75, (1 - beat) / 0.25) : 0;
    const lean = (working ? 0.35 - lift * 0.5 : gait.stride * 0.15 - 0.1) + (hungry ? 0.25 : 0);
    this.ground.makeRotationY(gait.turn).scale(SIZE).setPosition(gait.place.x, 0, gait.place.y);
    this.trunk.makeRotationFromEuler(this.angles.set(lean, 0, step * 0.07));
    this.trunk.setPosition(0, Math.abs(step) * 0.1 + Math.sin(time * 2.4) * 0.012, 0).premultiply(this.ground);

    this.drawTrunk(appearance);
    if (job && !hasOn(appearance, "hat"))
      this.own(`hat ${job}`, () => HATS[job] ?? capFor(job), false).draw(this.trunk);
    if (load) this.look(`item.${load}`, () => crateOf(load)).draw(this.limb.multiplyMatrices(this.trunk, LOAD));
    for (const side of [-1, 1]) {
      const reach = working ? -0.5 - lift * 1.7 : load ? -1.2 : side * step * 0.9;
      const raised = waving && side > 0 ? 1.7 + Math.sin(time * 7) * 0.35 : 0.45;
      this.limb.makeRotationFromEuler(this.angles.set(reach, 0, side * raised));
      this.limb.setPosition(side * 0.17, 0.54, 0.04).premultiply(this.trunk);
      this.drawPart("hand", this.limb, appearance.skin);
      if (working && side > 0) this.own("tool", () => TOOL, false).draw(this.limb);
      this.drawPart("foot", this.limb.makeTranslation(side * 0.11, 0, side * step * 0.16).premultiply(this.ground));
    }
  }

  private drawTrunk(appearance: Appearance): void {
    this.drawPart("smock", this.trunk, appearance.clothes);
    this.drawPart("head", this.trunk, appearance.skin);
    this.drawPart("face", this.trunk);
    if (!hasOn(appearance, "hair")) this.drawPart("hair", this.trunk, appearance.hair);
    for (const look of appearance.parts) {
      const parts = this.looks?.[look];
      if (!parts) continue;
      const { origin, accent } = fittingOf(look, appearance);
      this.limb.makeTranslation(...origin).premultiply(this.trunk);
      this.cached(`worn ${look}`, () => new FigureModel(parts, false, LUSTRE)).drawFigure(this.limb, { look, accent });
    }
  }

  private drawPart(name: keyof typeof BODY, transform: Matrix4, color?: string): void {
    const castsShadow = name === "smock" || name === "head";
    this.own(name, () => BODY[name], castsShadow).draw(transform, color ? this.tint.set(color) : UNTINTED);
  }
}
