// Draws the buildings, nodes and props that are in view.
import { Color, Matrix4, Vector3 } from "three";
import type { Part, Point } from "../net/protocol";
import { colony } from "../state/room";
import { centreOf, overlap, things, tileAt, type Thing } from "../state/things";
import type { Model } from "./models/model";
import { Models } from "./models/models";
import { scatter } from "./random";
import { part, plainBlock } from "./models/shapes";
import type { Stage } from "./stage";

const WOBBLE_SECONDS = 0.6;
const HIGHLIGHT = 1.3;
// A thing just out of view can still throw its shadow in.
const SHADOW_MARGIN = 1;

const SOOT = 0.42;
const SAG = new Matrix4().makeShear(0, 0, 0.09, 0, 0, 0);
const PUFFS = 4;
const PUFF_SECONDS = 2.6;
// White and tinted grey, so that snow does not show on it.
const SMOKE = [part("sphere", [0.7, 0.6, 0.7], [0, 0, 0], "#ffffff")];

const wreckage = (width: number, depth: number): Part[] => [
  part("box", [0.95, 0.12, 0.07], [0, 0.6, depth / 2], "#d9a866", [0, 0, 32]),
  part("box", [0.95, 0.12, 0.07], [0, 0.6, depth / 2 + 0.03], "#c58a52", [0, 0, -38]),
  part("box", [0.7, 0.08, 0.16], [width * 0.3, 0.12, depth / 2], "#4a3428", [0, 30, 14]),
  part("sphere", [0.4, 0.3, 0.34], [-width * 0.36, 0.08, depth / 2], "#6f7385"),
  part("sphere", [0.24, 0.2, 0.24], [-width * 0.2, 0.06, depth / 2 + 0.14], "#969db2"),
  part("sphere", [0.24, 0.2, 0.24], [width * 0.46, 0.06, depth * 0.3], "#6f7385"),
];

const keyOf = ({ type, id }: Pick<Thing, "type" | "id">) => `${type} ${id}`;

export class Scenery extends Models {
  private readonly wobbleStarts = new Map<string, number>();
  private readonly transform = new Matrix4();
  private readonly stretch = new Vector3();
  private readonly tint = new Color();
  private winter?: boolean;
  private listed: Thing[] = [];

  wobble(thing: Pick<Thing, "type" | "id">, seconds: number): void {
    this.wobbleStarts.set(keyOf(thing), seconds);
  }

  draw(stage: Stage, highlighted: (Thing | undefined)[], seconds: number): void {
    if (this.winter !== colony.get()?.winter) this.release();
    this.winter = colony.get()?.winter;
    this.greetNewcomers(seconds);
    this.startFrame();
    for (const thing of this.listed) {
      const model = this.modelOf(thing);
      if (!stage.sees(centreOf(thing), Math.max(model.height, thing.width, thing.height) + SHADOW_MARGIN)) continue;
      const shade = thing.type === "node" ? 0.9 + 0.18 * scatter(1, thing.x, thing.y) : 1;
      this.tint.setScalar((highlighted.includes(thing) ? HIGHLIGHT : shade) * (thing.damaged ? SOOT : 1));
      if (thing.damaged) this.drawDamaged(thing, model, seconds);
      else model.draw(this.pose(thing, seconds), this.tint, seconds);
    }
  }

  /** The building that is drawn at a pixel, or else the one whose ground is. */
  buildingAt(stage: Stage, pixel: Point): Thing | undefined {
    const [caster, ground] = [stage.casterAt(pixel), stage.toGround(pixel)];
    const buildings = things.get().filter(({ type }) => type === "building");
    let nearest = ground && buildings.find((building) => overlap(building, tileAt(ground)));
    let least = Infinity;
    for (const building of buildings) {
      const distance = this.modelOf(building).distanceAlong(caster, centreOf(building));
      if (distance < least) [nearest, least] = [building, distance];
    }
    return nearest;
  }

  protected override dress(model: Model): void {
    if (this.winter) model.coverWithSnow();
  }

  private drawDamaged(thing: Thing, model: Model, seconds: number): void {
    const { width, height } = thing;
    const { x, y } = centreOf(thing);
    model.draw(this.pose(thing, seconds).multiply(SAG), this.tint);
    this.own(`wreckage ${width} ${height}`, () => wreckage(width, height)).draw(
      this.transform.makeTranslation(x, 0, y),
    );
    for (let puff = 0; puff < PUFFS; puff++) {
      const age = (seconds / PUFF_SECONDS + puff / PUFFS + scatter(4, x, y)) % 1;
      const size = Math.sin(age * Math.PI);
      this.transform.makeScale(size, size, size).setPosition(x + age * age, model.height * 0.7 + age * 1.8, y);
      this.own("smoke", () => SMOKE, false).draw(this.transform, this.tint.setScalar(0.1 + age * 0.25));
    }
  }

  private greetNewcomers(seconds: number): void {
    if (this.listed === things.get()) return;
    const known = new Map(this.listed.map((thing) => [keyOf(thing), thing.look]));
    this.listed = things.get();
    if (known.size === 0) return;
    for (const thing of this.listed) if (known.get(keyOf(thing)) !== thing.look) this.wobble(thing, seconds);
  }

  private modelOf({ look, width, height, type, usable }: Thing): Model {
    const isSpent = type === "node" && !usable;
    return this.look(look, () => plainBlock(width, height, isSpent ? 0.15 : undefined));
  }

  // Each node is turned and sized in its own way, so that one look makes a wood and not a plantation.
  private pose(thing: Thing, seconds: number): Matrix4 {
    const isWild = thing.type === "node";
    const turn = isWild ? scatter(2, thing.x, thing.y) * Math.PI * 2 : 0;
    const size = isWild ? 0.85 + 0.3 * scatter(3, thing.x, thing.y) : 1;
    const progress = Math.max(0, seconds - (this.wobbleStarts.get(keyOf(thing)) ?? -Infinity)) / WOBBLE_SECONDS;
    const squash = progress < 1 ? Math.cos(progress * Math.PI * 4) * (1 - progress) ** 2 * 0.25 : 0;
    const { x, y } = centreOf(thing);
    this.stretch.set(1 + squash / 2, 1 - squash, 1 + squash / 2).multiplyScalar(size);
    return this.transform.makeRotationY(turn).scale(this.stretch).setPosition(x, 0, y);
  }
}
