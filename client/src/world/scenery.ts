// Draws the buildings and nodes that are in view.
import { Color, Matrix4, Vector3 } from "three";
import type { Part, Point } from "../net/protocol";
import { calm } from "../state/settings";
import { centreOf, overlap, things, tileAt, type Thing } from "../state/things";
import { isAtWork } from "../state/work";
import { now, type Frame } from "./frame";
import { Shadows, type Caster } from "./colony/shadows";
import type { Model } from "./models/model";
import { Models } from "./models/models";
import { OUTDOOR_PAINT } from "./models/paints";
import { part, plainBlock } from "./models/shapes";
import { drawSmoke } from "./models/smoke";
import { scatter } from "./random";
import type { Stage } from "./stage";

const WOBBLE_SECONDS = 0.6;
export const DROP_SECONDS = 0.28;
const DROP_HEIGHT = 4;
const HIGHLIGHT = 1.3;
// A thing just out of view can still throw its shadow in.
const SHADOW_MARGIN = 1;
const NEARBY_TILES = 12;
const BREEZE = 0.022;

const SOOT = 0.42;
const SAG = new Matrix4().makeShear(0, 0, 0.09, 0, 0, 0);

const wreckage = (width: number, depth: number): Part[] => [
  part("box", [0.95, 0.12, 0.07], [0, 0.6, depth / 2], "#d9a866", [0, 0, 32]),
  part("box", [0.95, 0.12, 0.07], [0, 0.6, depth / 2 + 0.03], "#c58a52", [0, 0, -38]),
  part("box", [0.7, 0.08, 0.16], [width * 0.3, 0.12, depth / 2], "#4a3428", [0, 30, 14]),
  part("sphere", [0.4, 0.3, 0.34], [-width * 0.36, 0.08, depth / 2], "#6f7385"),
  part("sphere", [0.24, 0.2, 0.24], [-width * 0.2, 0.06, depth / 2 + 0.14], "#969db2"),
  part("sphere", [0.24, 0.2, 0.24], [width * 0.46, 0.06, depth * 0.3], "#6f7385"),
];

export const keyOf = ({ type, id }: Thing) => `${type} ${id}`;

export class Scenery extends Models {
  /** When each thing was last struck, or will land. */
  private readonly joltedAt = new Map<string, number>();
  private readonly shadows = new Shadows();
  private readonly transform = new Matrix4();
  private readonly lean = new Matrix4();
  private readonly stretch = new Vector3();
  private readonly tint = new Color();

  constructor() {
    super(OUTDOOR_PAINT);
    this.add(this.shadows);
  }

  wobble(thing: Thing): void {
    if (!calm.get()) this.joltedAt.set(keyOf(thing), now());
  }

  /** It falls from the sky, and wobbles as it lands. */
  drop(thing: Thing): void {
    if (!calm.get()) this.joltedAt.set(keyOf(thing), now() + DROP_SECONDS);
  }

  draw(stage: Stage, highlighted: (Thing | undefined)[], { ambient }: Frame): void {
    this.startFrame();
    const buildings: Caster[] = [];
    const inView: Caster[] = [];
    for (const thing of things.get()) {
      // It is drawn as the actor that it is.
      if (thing.type === "prop") continue;
      const [model, centre] = [this.modelOf(thing), centreOf(thing)];
      const caster = thing.type === "building" && { ...centre, model };
      if (caster) buildings.push(caster);
      if (!stage.sees(centre, Math.max(model.height, thing.width, thing.height) + SHADOW_MARGIN)) continue;
      if (caster) inView.push(caster);
      const shade = thing.type === "node" ? 0.92 + 0.18 * scatter(1, thing.x, thing.y) : 1;
      const [atWork, seconds] = [isAtWork(thing), ambient + scatter(4, thing.x, thing.y) * 10];
      const transform = this.pose(thing, model.height > 1 ? seconds : 0);
      this.tint.setScalar((highlighted.includes(thing) ? HIGHLIGHT : shade) * (thing.damaged ? SOOT : 1));
      model.draw(thing.damaged ? transform.multiply(SAG) : transform, this.tint, {
        seconds,
        atWork,
        act: atWork ? "work" : "idle",
      });
      if (thing.damaged) this.drawDamage(thing, model.height, seconds);
      else if (atWork) for (const vent of model.mould.vents ?? []) drawSmoke(this, centre, vent, seconds);
    }
    const nearby = () => buildings.filter((each) => inView.includes(each) || stage.sees(each, NEARBY_TILES));
    this.shadows.show(buildings, inView, nearby);
  }

  override release(): void {
    super.release();
    this.shadows.release();
  }

  heightOf(thing: Thing): number {
    return this.modelOf(thing).height;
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

  private drawDamage(thing: Thing, tallness: number, seconds: number): void {
    const { width, height } = thing;
    const { x, y } = centreOf(thing);
    this.own(`wreckage ${width} ${height}`, () => wreckage(width, height)).draw(
      this.transform.makeTranslation(x, 0, y),
    );
    drawSmoke(this, { x, y }, part("sphere", [0.7, 0.7, 0.7], [0, tallness * 0.7, 0], "#6f6a75"), seconds);
  }

  private modelOf({ look, width, height, type, usable }: Thing): Model {
    const isSpent = type === "node" && !usable;
    return this.look(
      look,
      () => plainBlock(width, height, isSpent ? 0.15 : undefined),
      type === "building" ? "still" : isSpent,
    );
  }

  // Each node is turned and sized in its own way, so that one look makes a wood and not a plantation.
  private pose(thing: Thing, breezeSeconds: number): Matrix4 {
    const isWild = thing.type === "node";
    const turn = isWild ? scatter(2, thing.x, thing.y) * Math.PI * 2 : 0;
    const size = isWild ? 0.85 + 0.3 * scatter(3, thing.x, thing.y) : 1;
    const since = now() - (this.joltedAt.get(keyOf(thing)) ?? -Infinity);
    const progress = since / WOBBLE_SECONDS;
    const squash = progress >= 0 && progress < 1 ? Math.cos(progress * Math.PI * 4) * (1 - progress) ** 2 * 0.25 : 0;
    const altitude = since < 0 ? DROP_HEIGHT * (1 - (1 + since / DROP_SECONDS) ** 2) : 0;
    const { x, y } = centreOf(thing);
    this.stretch.set(1 + squash / 2, 1 - squash, 1 + squash / 2).multiplyScalar(size);
    this.lean.makeShear(0, 0, isWild ? Math.sin(breezeSeconds * 1.3) * BREEZE : 0, 0, 0, 0);
    return this.transform.makeRotationY(turn).scale(this.stretch).premultiply(this.lean).setPosition(x, altitude, y);
  }
}
