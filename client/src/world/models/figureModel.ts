import { Color, InstancedBufferAttribute, Vector4, type InstancedMesh, type Matrix4 } from "three";
import type { Figure, Part } from "../../net/protocol";
import { styleOf } from "./lustre";
import { Model } from "./model";

const PLAIN_GLOW = "#fff3c4";

const accent = new Color();
const style = new Vector4();

/** A mesh's `style` attribute, grown to as many copies as the mesh has room for. */
function stylesOf({ geometry, instanceMatrix: { count } }: InstancedMesh) {
  const old = geometry.attributes.style;
  if (old?.count === count) return old;
  const styles = new InstancedBufferAttribute(new Float32Array(count * 4), 4);
  styles.array.set(old?.array ?? []);
  // Only this frees the buffer of the attribute that is replaced.
  geometry.dispose();
  geometry.setAttribute("style", styles);
  return styles;
}

/** Those of a look's parts that a figure has. */
export function partsOf({ rank = 1 }: Figure, look: Part[]): Part[] {
  return look.filter((part) => (part.rank ?? 1) <= rank);
}

/** A model in one of the materials of lustre.ts. */
export class FigureModel extends Model {
  drawFigure(transform: Matrix4, figure: Figure, seconds = 0, flash = 0): void {
    this.draw(transform, accent.set(figure.accent ?? PLAIN_GLOW), { seconds });
    styleOf(figure, flash, style);
    for (const { mesh } of this.batches) {
      stylesOf(mesh).setXYZW(mesh.count - 1, style.x, style.y, style.z, style.w).needsUpdate = true;
    }
  }
}
