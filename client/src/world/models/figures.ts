// A layer that draws figures, with their halos and their smoke.
import { Box3, Color, Matrix4, Vector3, type Material } from "three";
import type { Act, Figure, Part } from "../../net/protocol";
import { FigureModel, partsOf } from "./figureModel";
import { HALO, LUSTRE } from "./lustre";
import type { Model } from "./model";
import { Models } from "./models";
import { packs } from "./packs";
import { pair, part, plainBlock } from "./shapes";
import { drawSmoke } from "./smoke";

const SQUARE = [part("box", [1, 1, 0], [0, 0, 0], "#ffffff")];
const FAINTEST_HALO = 0.15;

const accented = (each: Part): Part => ({ ...each, accent: true });

/** What stands in for an actor whose mod has given it no look. */
export const STAND_INS = { creature: "stand-in creature", missile: "stand-in missile" };
const STAND_IN_PARTS: Record<string, Part[]> = {
  [STAND_INS.creature]: [
    accented(part("sphere", [0.72, 0.62, 0.7], [0, 0.33, 0], "#ffffff")),
    ...pair((side) => accented(part("cone", [0.2, 0.26, 0.16], [side * 0.22, 0.68, 0], "#ffffff", [0, 0, side * -20]))),
    ...pair((side) => part("sphere", [0.2, 0.22, 0.12], [side * 0.14, 0.42, 0.29], "#ffffff")),
    ...pair((side) => part("sphere", [0.1, 0.13, 0.08], [side * 0.13, 0.42, 0.34], "#382b33")),
  ],
  [STAND_INS.missile]: [accented(part("sphere", [0.3, 0.3, 0.44], [0, 0, 0], "#ffffff"))],
};

/** What a figure is doing. `act` is for a model that has animations, and `flash` whitens it, from 0 to 1. */
export interface Antics {
  act?: Act;
  share?: number;
  flash?: number;
}

const halo = new Matrix4();
const scratch = new Vector3();
const tint = new Color();

export class Figures extends Models {
  // Golems come and go in hundreds of shapes.
  protected override readonly idleFrames = 120;
  private readonly flames = new WeakMap<Model, Vector3>();

  /** `lustre` must have the patch `lustrous`. */
  constructor(private readonly lustre: Material = LUSTRE) {
    super();
  }

  has(look: string): boolean {
    return !!this.looks?.[look];
  }

  boundsOf(figure: Figure): Box3 {
    return this.modelOf(figure).bounds;
  }

  /** Where its light comes from: a part that flickers, or else near its top. */
  flameOf(figure: Figure): Vector3 {
    const model = this.modelOf(figure);
    if (!this.flames.has(model)) {
      const flame = model.mould.pieces.find(({ fleeting }) => fleeting)?.geometry.getAttribute("position");
      const middle = (flame ? new Box3().setFromArray(flame.array) : model.bounds).getCenter(new Vector3());
      this.flames.set(model, flame ? middle : middle.setY(model.height * 0.7));
    }
    return this.flames.get(model) as Vector3;
  }

  draw(figure: Figure, transform: Matrix4, seconds: number, { act, share, flash = 0 }: Antics = {}): void {
    const model = this.modelOf(figure);
    if (model instanceof FigureModel) model.drawFigure(transform, figure, seconds, flash);
    else model.draw(transform, tint.setScalar(1 + flash * 5), { seconds, act, share });
    for (const vent of model.mould.vents ?? []) {
      scratch.setFromMatrixPosition(transform);
      drawSmoke(this, { x: scratch.x, y: scratch.z }, vent, seconds);
    }
    const { glow = 0 } = figure;
    if (glow < FAINTEST_HALO) return;
    const span = Math.max(...model.bounds.getSize(scratch)) * transform.getMaxScaleOnAxis() * (1.4 + glow * 0.7);
    halo.makeScale(span, span, span).setPosition(model.bounds.getCenter(scratch).applyMatrix4(transform));
    this.cached("halo", () => new FigureModel(SQUARE, { paint: HALO, shadowless: true })).drawFigure(halo, figure);
  }

  private modelOf(figure: Figure): Model {
    const { look, rank = 1 } = figure;
    if (packs.get().has(look)) return this.look(look, () => []);
    const parts = () => partsOf(figure, this.looks?.[look] ?? STAND_IN_PARTS[look] ?? plainBlock(0.7, 0.7));
    const styling = { paint: this.lustre, shadowless: this.lustre.transparent };
    return this.cached(`${look} ${rank}`, () => new FigureModel(parts(), styling));
  }
}
