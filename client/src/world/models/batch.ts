import { Group, InstancedMesh, Mesh, type Color, type Material, type Matrix4 } from "three";
import type { Clip, Piece } from "./mould";
import { FLAME_PAINT, PAINT, textured } from "./paints";

const FIRST_CAPACITY = 16;

/** The copies of one piece, which are one draw call. */
export class Batch extends Group {
  mesh: InstancedMesh;
  private readonly material: Material;
  /** Carries one copy's blend of frames to the mesh, if the piece is animated. */
  private readonly poser: Mesh;

  constructor(
    readonly piece: Piece,
    paint: Material,
    private readonly shadowed: boolean,
  ) {
    super();
    this.material = piece.texture
      ? textured(paint, piece.texture)
      : piece.fleeting && !paint.transparent
        ? FLAME_PAINT
        : paint;
    this.poser = new Mesh(piece.geometry, this.material);
    this.mesh = this.addMesh(FIRST_CAPACITY);
  }

  empty(): void {
    this.visible = false;
    this.mesh.count = 0;
  }

  /** `frame` counts from the start of the clip, and may be between two. */
  push(transform: Matrix4, tint: Color, clip?: Clip, frame = 0): void {
    if (this.mesh.count === this.mesh.instanceMatrix.count) this.grow();
    const { mesh, poser } = this;
    const index = mesh.count++;
    this.visible = true;
    mesh.setMatrixAt(index, transform);
    mesh.setColorAt(index, tint);
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    const weights = poser.morphTargetInfluences?.fill(0);
    if (!weights || !mesh.morphTexture) return;
    if (clip) {
      weights[clip.first + (Math.ceil(frame) % clip.frames)] = frame % 1;
      weights[clip.first + (Math.floor(frame) % clip.frames)] = 1 - (frame % 1);
    }
    mesh.setMorphAt(index, poser);
    mesh.morphTexture.needsUpdate = true;
  }

  release(): void {
    this.piece.geometry.dispose();
    this.mesh.dispose();
    if (this.piece.texture) this.material.dispose();
  }

  private addMesh(capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(this.piece.geometry, this.material, capacity);
    // These make room for as many copies as the mesh has when they are first called.
    mesh.setColorAt(0, PAINT.color);
    if (this.poser.morphTargetInfluences) mesh.setMorphAt(0, this.poser);
    mesh.count = 0;
    mesh.castShadow = this.shadowed;
    mesh.receiveShadow = true;
    // Copies are culled one by one before they get here.
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }

  private grow(): void {
    const full = this.mesh;
    this.mesh = this.addMesh(full.count * 2);
    this.mesh.count = full.count;
    this.mesh.instanceMatrix.array.set(full.instanceMatrix.array);
    this.mesh.instanceColor?.array.set(full.instanceColor?.array ?? []);
    this.mesh.morphTexture?.image.data?.set(full.morphTexture?.image.data ?? []);
    full.removeFromParent().dispose();
  }
}
