// The shadows of all the buildings near the view, as one draw call. Apart, each kind would be a call of its own.
import { BufferAttribute, BufferGeometry, Mesh, MeshBasicMaterial } from "three";
import type { Point } from "../../net/protocol";
import type { Model } from "../models/model";

export interface Caster extends Point {
  model: Model;
}

const isSame = (a: Caster, b: Caster) => a.model === b.model && a.x === b.x && a.y === b.y;

/** Its triangles are drawn into the shadow map, and none of them into the picture. */
export class Shadows extends Mesh<BufferGeometry, MeshBasicMaterial> {
  private merged: Caster[] = [];

  constructor() {
    super(new BufferGeometry(), new MeshBasicMaterial());
    this.castShadow = true;
    this.frustumCulled = false;
    this.visible = false;
  }

  /**
   * `needed` throw their shadows into view. Merging is slow, so all of `nearby` are merged with them, and that lasts
   * until the view has moved beyond those, or one of them has gone from `all`.
   */
  show(all: Caster[], needed: Caster[], nearby: () => Caster[]): void {
    const isWithin = (some: Caster[], others: Caster[]) => some.every((a) => others.some((b) => isSame(a, b)));
    if (!isWithin(needed, this.merged) || !isWithin(this.merged, all)) this.merge(nearby());
  }

  override onBeforeShadow(): void {
    this.geometry.setDrawRange(0, Infinity);
  }

  override onAfterShadow(): void {
    this.geometry.setDrawRange(0, 0);
  }

  release(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  private merge(casters: Caster[]): void {
    const pieces = casters.flatMap(({ model, x, y }) =>
      model.mould.pieces.filter(({ move }) => !move).map(({ geometry }) => ({ x, y, geometry })),
    );
    const sizeOf = (geometry: BufferGeometry) => (geometry.index ?? geometry.getAttribute("position")).count;
    const corners = new BufferAttribute(
      new Float32Array(3 * pieces.reduce((sum, each) => sum + sizeOf(each.geometry), 0)),
      3,
    );
    let next = 0;
    for (const { x, y, geometry } of pieces) {
      const places = geometry.getAttribute("position");
      for (let corner = 0, count = sizeOf(geometry); corner < count; corner++) {
        const at = geometry.index?.getX(corner) ?? corner;
        corners.setXYZ(next++, places.getX(at) + x, places.getY(at), places.getZ(at) + y);
      }
    }
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute("position", corners);
    this.onAfterShadow();
    this.merged = casters;
    this.visible = next > 0;
  }
}
