// What a model is made from, whether that comes from a look or from a glTF file.
import { MathUtils, Matrix4, Vector3, type BufferGeometry, type Texture } from "three";
import type { Act, Part } from "../../net/protocol";
import { geometryOf } from "./shapes";

/** Sets `into` to how a piece is moved at a time, from where it is at rest. */
export type Movement = (seconds: number, into: Matrix4) => Matrix4;

/** Triangles that move together and share a texture. */
export interface Piece {
  geometry: BufferGeometry;
  texture?: Texture;
  move?: Movement;
  /** It is there only while the thing is at work, and throws no shadow. */
  fleeting?: boolean;
}

/** A run of a geometry's morph targets, each of which is one frame. */
export interface Clip {
  first: number;
  frames: number;
  seconds: number;
}

export interface Mould {
  pieces: Piece[];
  /** Where smoke comes from. */
  vents?: Part[];
  clips?: Partial<Record<Act, Clip>>;
}

const MOTIONS: Record<"flicker" | "sway" | "beat", Movement> = {
  flicker(seconds, into) {
    const leap = Math.sin(seconds * 9) * 0.12 + Math.sin(seconds * 14.3) * 0.07;
    return into.makeScale(1 - leap, 1 + leap, 1 - leap);
  },
  sway: (seconds, into) => into.makeShear(0, 0, Math.sin(seconds * 2) * 0.16, 0, 0, 0),
  beat: (seconds, into) => into.makeRotationZ(-liftAt(seconds * 1.1)),
};

/** From 0 to 1 and back once in each whole number: a tool rises slowly and falls fast. */
export function liftAt(beats: number): number {
  const beat = beats % 1;
  return Math.min(beat / 0.75, (1 - beat) / 0.25);
}

/** The same movement, about a point and not the origin. */
function about(pivot: Vector3, move: Movement): Movement {
  const [there, back] = [new Matrix4().setPosition(pivot), new Matrix4().setPosition(pivot.clone().negate())];
  return (seconds, into) => move(seconds, into).premultiply(there).multiply(back);
}

function movementOf({ spin, motion, pivot, at }: Part): Movement | undefined {
  const turning: Movement = (seconds, into) => into.makeRotationZ(MathUtils.degToRad(spin ?? 0) * seconds);
  const move = spin ? turning : motion && motion !== "puff" && MOTIONS[motion];
  return move ? about(new Vector3(...(pivot ?? at ?? [])), move) : undefined;
}

export function mouldOf(parts: Part[]): Mould {
  const groups = new Map<string, [Part, ...Part[]]>();
  for (const part of parts.filter(({ motion }) => motion !== "puff")) {
    const key = part.spin || part.motion ? String([part.spin, part.motion, part.pivot ?? part.at]) : "still";
    groups.set(key, [part, ...(groups.get(key) ?? [])]);
  }
  const pieces = [...groups.values()].map((group) => ({
    geometry: geometryOf(group.toReversed()),
    move: movementOf(group[0]),
    fleeting: group[0].motion === "flicker",
  }));
  return { pieces, vents: parts.filter(({ motion }) => motion === "puff") };
}
