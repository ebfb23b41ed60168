// Draws the buildings, nodes and props that are in view.
import { Color, Group, Matrix4, Vector3 } from "three";
import type { Catalog } from "../net/protocol";
import { catalog } from "../state/catalog";
import { centreOf, things, type Thing } from "../state/things";
import { Model } from "./model";
import { scatter } from "./random";
import { plainBlock } from "./shapes";
import type { Stage } from "./stage";

const WOBBLE_SECONDS = 0.6;
const HIGHLIGHT = 1.3;
// A thing just out of view can still throw its shadow in.
const SHADOW_MARGIN = 1;

const keyOf = ({ type, id }: Pick<Thing, "type" | "id">) => `${type} ${id}`;

export class Scenery extends Group {
  private readonly models = new Map<string, Model>();
  private readonly wobbleStarts = new Map<string, number>();
  private readonly transform = new Matrix4();
  private readonly stretch = new Vector3();
  private readonly tint = new Color();
  private looks?: Catalog["looks"];
  private listed: Thing[] = [];

  wobble(thing: Pick<Thing, "type" | "id">, seconds: number): void {
    this.wobbleStarts.set(keyOf(thing), seconds);
  }

  draw(stage: Stage, highlighted: Thing | undefined, seconds: number): void {
    if (this.looks !== catalog.get()?.looks) this.release();
    this.looks = catalog.get()?.looks;
    this.greetNewcomers(seconds);
    for (const model of this.models.values()) model.startFrame();
    for (const thing of this.listed) {
      const model = this.modelOf(thing);
      if (!stage.sees(centreOf(thing), Math.max(model.height, thing.width, thing.height) + SHADOW_MARGIN)) continue;
      const shade = thing.type === "node" ? 0.9 + 0.18 * scatter(1, thing.x, thing.y) : 1;
      this.tint.setScalar(thing === highlighted ? HIGHLIGHT : shade);
      model.draw(this.pose(thing, seconds), this.tint, seconds);
    }
  }

  release(): void {
    for (const model of this.models.values()) model.release();
    this.models.clear();
  }

  private greetNewcomers(seconds: number): void {
    if (this.listed === things.get()) return;
    const known = new Map(this.listed.map((thing) => [keyOf(thing), thing.look]));
    this.listed = things.get();
    if (known.size === 0) return;
    for (const thing of this.listed) if (known.get(keyOf(thing)) !== thing.look) this.wobble(thing, seconds);
  }

  private modelOf({ look, width, height, type, usable }: Thing): Model {
    let model = this.models.get(look);
    if (!model) {
      const isSpent = type === "node" && !usable;
      model = new Model(this.looks?.[look] ?? plainBlock(width, height, isSpent ? 0.15 : undefined));
      this.models.set(look, model);
      this.add(model);
    }
    return model;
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
