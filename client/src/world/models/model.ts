import { Box3, Color, Group, Matrix4, Mesh, type Material, type Raycaster } from "three";
import type { Act, Part, Point } from "../../net/protocol";
import { Batch } from "./batch";
import { mouldOf, type Mould, type Piece } from "./mould";
import { PAINT } from "./paints";

export const UNTINTED = new Color("#ffffff");

export interface Styling {
  paint?: Material;
  /** With "still", the shadow of its still parts is left for the caller to draw. */
  shadowless?: boolean | "still";
}

/** What one copy is doing. One that is not `atWork` stands still, with its fires out. */
export interface Doing {
  seconds: number;
  atWork?: boolean;
  /** For a model that has animations. */
  act?: Act;
  /** How far through the act it is, from 0 to 1. Without this, the act goes round and round. */
  share?: number;
}

const STILL: Doing = { seconds: 0 };
const posed = new Matrix4();
// A shadow is a draw call, which a crop or a hammer is not worth, and the Mill's sails are.
const LEAST_MOVING_HEIGHT = 1;

function throwsShadow({ geometry, move, fleeting }: Piece, shadowless: Styling["shadowless"]): boolean {
  if (shadowless === true) return false;
  if (!move) return !shadowless;
  const { min, max } = new Box3().setFromArray(geometry.getAttribute("position").array);
  return !fleeting && max.y - min.y > LEAST_MOVING_HEIGHT;
}

/** Every copy of one look, in one draw call for each piece. Copies are listed afresh each frame. */
export class Model extends Group {
  readonly height: number;
  readonly bounds = new Box3();
  readonly mould: Mould;
  protected readonly batches: Batch[];

  /** It owns the geometry that it is given. */
  constructor(source: Part[] | Mould, { paint = PAINT, shadowless }: Styling = {}) {
    super();
    this.mould = Array.isArray(source) ? mouldOf(source) : source;
    this.batches = this.mould.pieces.map((piece) => new Batch(piece, paint, throwsShadow(piece, shadowless)));
    for (const batch of this.batches) {
      this.bounds.union(new Box3().setFromArray(batch.piece.geometry.getAttribute("position").array));
      this.add(batch);
    }
    this.height = Math.max(0, this.bounds.max.y);
  }

  /** How far along a ray it meets the still parts of a copy that stands at this place. */
  distanceAlong(caster: Raycaster, { x, y }: Point): number {
    const copies = this.mould.pieces.filter(({ move }) => !move).map(({ geometry }) => new Mesh(geometry, PAINT));
    for (const copy of copies) copy.matrixWorld.setPosition(x, 0, y);
    return caster.intersectObjects(copies)[0]?.distance ?? Infinity;
  }

  startFrame(): void {
    for (const batch of this.batches) batch.empty();
  }

  draw(transform: Matrix4, tint = UNTINTED, { seconds, atWork = true, act, share } = STILL): void {
    const { clips } = this.mould;
    const clip = clips && ((act && clips[act]) ?? (act === "haul" ? clips.walk : undefined) ?? clips.idle);
    // An act that is played once stops on its last frame, and does not blend back into its first.
    const frame = clip && (share === undefined ? (seconds / clip.seconds) * clip.frames : share * (clip.frames - 1));
    for (const batch of this.batches) {
      const { move, fleeting } = batch.piece;
      if (fleeting && !atWork) continue;
      batch.push(move && atWork ? move(seconds, posed).premultiply(transform) : transform, tint, clip, frame);
    }
  }

  release(): void {
    this.removeFromParent();
    for (const batch of this.batches) batch.release();
  }
}
