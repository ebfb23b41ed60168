import {
  Box3,
  Color,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  Vector3,
  type BufferGeometry,
  type Material,
  type Raycaster,
} from "three";
import type { Part, Point } from "../../net/protocol";
import { coverWithSnow, geometryOf, PAINT } from "./shapes";

/** The parts of a look that move together. */
interface Piece {
  mesh: InstancedMesh;
  spin: number;
  pivot: Vector3;
}

export const UNTINTED = new Color("#ffffff");

const FIRST_CAPACITY = 16;
const posed = new Matrix4();

function groupByMotion(parts: Part[]): Part[][] {
  const groups = new Map<string, Part[]>();
  for (const part of parts) {
    const motion = part.spin ? String([part.spin, part.pivot ?? part.at]) : "still";
    groups.set(motion, [...(groups.get(motion) ?? []), part]);
  }
  return [...groups.values()];
}

/** Every copy of one look, in one draw call for each piece. Copies are listed afresh each frame. */
export class Model extends Group {
  readonly height: number;
  readonly bounds = new Box3();
  protected readonly pieces: Piece[];

  constructor(
    parts: Part[],
    private readonly shadowed = true,
    private readonly material: Material = PAINT,
  ) {
    super();
    const { bounds } = this;
    this.pieces = groupByMotion(parts).map((group) => {
      const { spin = 0, pivot, at } = group[0] ?? {};
      const centre = new Vector3(...(pivot ?? at ?? []));
      const geometry = geometryOf(group);
      geometry.computeBoundingBox();
      bounds.union(geometry.boundingBox ?? bounds);
      if (spin) geometry.translate(-centre.x, -centre.y, -centre.z);
      return { mesh: this.addMesh(geometry, FIRST_CAPACITY), spin: MathUtils.degToRad(spin), pivot: centre };
    });
    this.height = Math.max(0, bounds.max.y);
  }

  coverWithSnow(): void {
    for (const { mesh } of this.pieces) coverWithSnow(mesh.geometry);
  }

  /** How far along a ray it meets the still parts of a copy that stands at this place. */
  distanceAlong(caster: Raycaster, { x, y }: Point): number {
    const still = this.pieces.find(({ spin }) => !spin);
    if (!still) return Infinity;
    const copy = new Mesh(still.mesh.geometry, PAINT);
    copy.matrixWorld.setPosition(x, 0, y);
    return caster.intersectObject(copy)[0]?.distance ?? Infinity;
  }

  startFrame(): void {
    this.visible = false;
    for (const { mesh } of this.pieces) mesh.count = 0;
  }

  draw(transform: Matrix4, tint = UNTINTED, seconds = 0): void {
    this.visible = true;
    for (const piece of this.pieces) {
      if (piece.mesh.count === piece.mesh.instanceMatrix.count) this.grow(piece);
      const { mesh, spin, pivot } = piece;
      const matrix = spin
        ? posed
            .makeRotationZ(spin * seconds)
            .setPosition(pivot)
            .premultiply(transform)
        : transform;
      mesh.setMatrixAt(mesh.count, matrix);
      mesh.setColorAt(mesh.count++, tint);
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  release(): void {
    this.removeFromParent();
    for (const { mesh } of this.pieces) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
  }

  private addMesh(geometry: BufferGeometry, capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, this.material, capacity);
    mesh.setColorAt(0, PAINT.color);
    mesh.count = 0;
    mesh.castShadow = this.shadowed;
    mesh.receiveShadow = true;
    // Copies are culled one by one before they get here.
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }

  private grow(piece: Piece): void {
    const full = piece.mesh;
    piece.mesh = this.addMesh(full.geometry, full.count * 2);
    piece.mesh.count = full.count;
    piece.mesh.instanceMatrix.array.set(full.instanceMatrix.array);
    piece.mesh.instanceColor?.array.set(full.instanceColor?.array ?? []);
    full.removeFromParent().dispose();
  }
}
