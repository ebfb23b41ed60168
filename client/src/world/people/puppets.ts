// Draws players, colonists and visitors. Each body part is one white model that is tinted for its wearer, so that the
// whole town takes as few draw calls as one person.
import { Color, Matrix4 } from "three";
import type { Act, Appearance, Wears } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import type { Frame } from "../frame";
import { colorOf } from "../lamps";
import { FigureModel } from "../models/figureModel";
import type { Figures } from "../models/figures";
import { LUSTRE } from "../models/lustre";
import type { Model } from "../models/model";
import { Models } from "../models/models";
import { packs } from "../models/packs";
import { part } from "../models/shapes";
import { BODY, EYE_HEIGHT, fittingOf, hasOn } from "./person";
import { Rig, SIDES, type Posture } from "./rig";
import { hatFor, TOOLS, type Tool } from "./trades";
import { drawWorn } from "./worn";

export interface Pose extends Posture {
  role: "player" | "colonist" | "visitor";
  appearance: Appearance;
  job?: string;
  /** The resource in their arms. */
  load?: string;
  tool?: Tool;
  fighting?: boolean;
  wears?: Wears;
  /** From 1 as they are hit, to 0. */
  flash?: number;
}

/** People are drawn after all that has a lower order, which by default is everything else. */
export const PEOPLE_ORDER = 2;

const LOAD = new Matrix4().makeScale(0.6, 0.6, 0.6).setPosition(0, 0.28, 0.48);
const BLINK = { every: 4.3, seconds: 0.14 };

/** For a resource without a look. */
const crateOf = (item: string) => [
  part("box", [0.7, 0.6, 0.6], [0, 0.3, 0], catalog.get()?.items[item]?.color ?? "#c9b79c"),
];

function actOf({ gait, lift, fall, fighting, carries, waving }: Pose): Act {
  if (fall) return "fall";
  if (lift !== undefined) return fighting ? "fight" : "work";
  if (gait.stride > 0.5) return carries ? "haul" : "walk";
  return waving ? "wave" : "idle";
}

export class Puppets extends Models {
  private readonly rig = new Rig();
  private readonly joint = new Matrix4();
  private readonly tint = new Color();
  private flash = 0;

  constructor(private readonly figures: Figures) {
    super();
  }

  draw(pose: Pose, frame: Frame): void {
    const { role, job, load, wears, fall, offbeat } = pose;
    const rig = this.rig.pose(pose, frame);
    this.flash = pose.flash ?? 0;
    const pack = [`person.${job}`, `person.${role}`].find((look) => packs.get().has(look));
    if (pack) {
      const act = actOf(pose);
      const seconds = (act === "idle" ? frame.ambient : frame.seconds) + offbeat;
      this.look(pack, () => []).draw(rig.ground, this.tinted(), { seconds, act, share: fall || undefined });
    } else {
      this.drawHead(pose, frame);
      this.drawBody(pose);
    }
    if (load) this.drawItem(load, this.joint.multiplyMatrices(rig.trunk, LOAD));
    // Armour is cut for the built-in body, and a hand that holds a tool has put its weapon away.
    const { hand, body, overhead } = wears ?? {};
    const worn = { overhead, hand: pose.tool ? undefined : hand, body: pack ? undefined : body };
    drawWorn(this.figures, worn, rig, frame.ambient);
  }

  /** Goods that nobody carries are drawn here too, since all of one resource are then one draw call. */
  drawItem(item: string, transform: Matrix4): void {
    this.look(`item.${item}`, () => crateOf(item), true).draw(transform);
  }

  protected override cached<Kind extends Model>(name: string, make: () => Kind): Kind {
    return super.cached(name, () => {
      const model = make();
      model.traverse((piece) => (piece.renderOrder = PEOPLE_ORDER));
      return model;
    });
  }

  private drawHead({ appearance, job, offbeat, fall }: Pose, { ambient }: Frame): void {
    const { trunk } = this.rig;
    const isShut = !!fall || (ambient > 0 && (ambient + offbeat) % BLINK.every < BLINK.seconds);
    this.drawPart("head", trunk, appearance.skin);
    this.drawPart(
      "eyes",
      this.joint
        .makeScale(1, isShut ? 0.2 : 1, 1)
        .setPosition(0, EYE_HEIGHT, 0)
        .premultiply(trunk),
    );
    if (!hasOn(appearance, "hair")) this.drawPart("hair", trunk, appearance.hair);
    const hat = job && !hasOn(appearance, "hat") && hatFor(job);
    if (hat) this.shadowless(hat.name, () => hat.parts).draw(trunk, this.tint.set(hat.color));
    for (const look of appearance.parts) {
      const parts = this.looks?.[look];
      if (!parts) continue;
      const { origin, accent } = fittingOf(look, appearance);
      const model = this.cached(`worn ${look}`, () => new FigureModel(parts, { paint: LUSTRE, shadowless: true }));
      model.drawFigure(this.joint.makeTranslation(...origin).premultiply(trunk), { look, accent });
    }
  }

  private drawBody({ appearance, tool }: Pose): void {
    const { trunk, arms, legs } = this.rig;
    this.drawPart("smock", trunk, appearance.clothes);
    this.drawPart("trim", trunk);
    for (const side of SIDES) {
      this.drawPart("sleeve", arms[side], appearance.clothes);
      this.drawPart("hand", arms[side], appearance.skin);
      this.drawPart("leg", legs[side]);
    }
    if (tool) this.shadowless(tool, () => TOOLS[tool]).draw(arms[-1]);
  }

  private drawPart(name: keyof typeof BODY, transform: Matrix4, color?: string): void {
    const parts = () => BODY[name];
    const model = name === "smock" || name === "head" ? this.own(name, parts) : this.shadowless(name, parts);
    model.draw(transform, this.tinted(color));
  }

  private tinted(color = "#ffffff"): Color {
    return this.tint.copy(colorOf(color)).addScalar(this.flash * 2);
  }
}
