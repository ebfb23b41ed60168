// Gathers the flat faces of a patch of ground into one geometry.
import { Float32BufferAttribute, Vector3, type BufferGeometry, type Color } from "three";
import { flatGeometry } from "../models/shapes";

/** Anticlockwise, as seen from outside. */
export type Quad = [Vector3, Vector3, Vector3, Vector3];

/** What the ground's paint does with a face: see paint.ts. */
export interface Surface {
  /** The middle and the height of the block that it is part of. */
  block?: Vector3;
  shine?: "water" | "lava";
}

const SHINES = [undefined, "water", "lava"];

/** The point at shares of the way along a quad's first and last edges. */
export function within([a, b, c, d]: Quad, u: number, v: number): Vector3 {
  return a.clone().lerp(b, u).lerp(d.clone().lerp(c, u), v);
}

export function pieceOf(quad: Quad, u0: number, v0: number, u1: number, v1: number): Quad {
  return [within(quad, u0, v0), within(quad, u1, v0), within(quad, u1, v1), within(quad, u0, v1)];
}

export class Mesher {
  surface: Surface = {};
  /** Darkens the corners of the faces that follow. */
  shade?: (corner: Vector3) => number;
  private readonly positions: number[] = [];
  private readonly colors: number[] = [];
  private readonly surfaces: number[] = [];

  triangle(color: Color, ...corners: Vector3[]): void {
    const { block, shine } = this.surface;
    for (const corner of corners) {
      const shade = this.shade?.(corner) ?? 1;
      this.positions.push(corner.x, corner.y, corner.z);
      this.colors.push(color.r * shade, color.g * shade, color.b * shade);
      this.surfaces.push(block?.x ?? 0, block?.y ?? 0, block?.z ?? 0, SHINES.indexOf(shine));
    }
  }

  quad(color: Color, [a, b, c, d]: Quad): void {
    this.triangle(color, a, b, c, a, c, d);
  }

  /** The sides of a shape from one ring of corners to the next. */
  band(color: Color, from: Quad, to: Quad): void {
    from.forEach((corner, index) => {
      const next = (index + 1) % 4;
      this.quad(color, [corner, from[next], to[next], to[index]] as Quad);
    });
  }

  /** A stone that stands out of a face by `rise`, with a gap round it and its edges cut off. */
  stone(color: Color, face: Quad, { gap, bevel, rise }: { gap: number; bevel: number; rise: number }): void {
    const [across, up] = [face[1].clone().sub(face[0]), face[3].clone().sub(face[0])];
    const inset = (by: number) => {
      const [u, v] = [by / across.length(), by / up.length()];
      return pieceOf(face, u, v, 1 - u, 1 - v);
    };
    const out = new Vector3().crossVectors(across, up).setLength(rise);
    const top = inset(gap + bevel).map((corner) => corner.add(out)) as Quad;
    this.band(color, inset(gap), top);
    this.quad(color, top);
  }

  /** A pebble or a blade of grass. */
  spike(color: Color, foot: Vector3, radius: number, tip: Vector3): void {
    const ring = [0, 2.1, 4.2].map((angle) =>
      new Vector3(radius, 0, 0).applyAxisAngle(UP, angle + foot.x * 9).add(foot),
    );
    ring.forEach((corner, index) => this.triangle(color, corner, ring[(index + 1) % 3] ?? corner, tip));
  }

  /** There is none if nothing was added. */
  finish(): BufferGeometry | undefined {
    if (!this.positions.length) return;
    return flatGeometry(this.positions, this.colors).setAttribute(
      "surface",
      new Float32BufferAttribute(this.surfaces, 4),
    );
  }
}

const UP = new Vector3(0, 1, 0);
