// The layer that draws every figure in the world, with its halo.
import { Matrix4, Vector3, type Box3 } from "three";
import type { Figure } from "../../net/protocol";
import { FigureModel, partsOf } from "./figureModel";
import { HALO, LUSTRE } from "./lustre";
import { Models } from "./models";
import { part, plainBlock } from "./shapes";

const SQUARE = [part("box", [1, 1, 0], [0, 0, 0], "#ffffff")];
const FAINTEST_HALO = 0.15;

const halo = new Matrix4();
const scratch = new Vector3();

export class Figures extends Models {
  // Golems come and go in hundreds of shapes.
  protected override readonly idleFrames = 120;

  has(look: string): boolean {
    return !!this.looks?.[look];
  }

  boundsOf(figure: Figure): Box3 {
    return this.modelOf(figure).bounds;
  }

  draw(figure: Figure, transform: Matrix4, seconds: number): void {
    const model = this.modelOf(figure);
    model.drawFigure(transform, figure, seconds);
    const { glow = 0 } = figure;
    if (glow < FAINTEST_HALO) return;
    const span = Math.max(...model.bounds.getSize(scratch)) * transform.getMaxScaleOnAxis() * (1.4 + glow * 0.7);
    halo.makeScale(span, span, span).setPosition(model.bounds.getCenter(scratch).applyMatrix4(transform));
    this.cached("halo", () => new FigureModel(SQUARE, { paint: HALO, shadowless: true })).drawFigure(halo, figure);
  }

  private modelOf(figure: Figure): FigureModel {
    const parts = () => partsOf(figure, this.looks?.[figure.look] ?? plainBlock(0.7, 0.7));
    return this.cached(`${figure.look} ${figure.rank ?? 1}`, () => new FigureModel(parts(), { paint: LUSTRE }));
  }
}
