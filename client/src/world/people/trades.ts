// The hats and tools of colonists' jobs.
import type { Part } from "../../net/protocol";
import { part } from "../models/shapes";
import { pick, scatter, seedOf } from "../random";
import { SMOCKS } from "./outfit";

const WHITE = "#ffffff";
const STEEL = "#dfe6f2";
const HAFT = part("box", [0.05, 0.05, 0.66], [0, -0.23, 0.2], "#8a5a3c");

/** As they sit on an arm that hangs down. */
export const TOOLS = {
  axe: [HAFT, part("prism", [0.26, 0.3, 0.06], [0, -0.3, 0.44], STEEL, [0, 90, 0])],
  pick: [
    HAFT,
    part("prism", [0.12, 0.34, 0.07], [0, -0.36, 0.48], STEEL, [180, 90, 0]),
    part("box", [0.08, 0.2, 0.1], [0, -0.14, 0.48], STEEL),
  ],
  hoe: [HAFT, part("box", [0.22, 0.2, 0.04], [0, -0.31, 0.52], STEEL)],
  mallet: [HAFT, part("cylinder", [0.18, 0.3, 0.18], [0, -0.23, 0.48], "#e3b475")],
};

export type Tool = keyof typeof TOOLS;

const HATS: Record<string, Part[]> = {
  camp: [
    part("cone", [0.68, 0.4, 0.64], [0, 1.27, -0.14], "#e8584f", [-18, 0, 0]),
    part("sphere", [0.15, 0.15, 0.15], [0, 1.47, -0.21], WHITE),
  ],
  farm: [part("cone", [0.98, 0.26, 0.98], [0, 1.22, -0.12], "#f5d67f", [-20, 0, 0])],
  sawmill: [part("cylinder", [0.62, 0.18, 0.64], [0, 1.17, -0.06], "#27a594", [-12, 0, 0])],
  bakery: [
    part("cylinder", [0.44, 0.24, 0.44], [0, 1.22, -0.1], WHITE, [-12, 0, 0]),
    part("sphere", [0.62, 0.3, 0.6], [0, 1.42, -0.14], WHITE, [-12, 0, 0]),
  ],
  mine: [
    part("sphere", [0.76, 0.46, 0.72], [0, 1.1, -0.07], "#ffb938", [-14, 0, 0]),
    part("sphere", [0.18, 0.18, 0.12], [0, 1.2, 0.26], "#fffbe0"),
  ],
  watchtower: [
    part("cone", [0.78, 0.36, 0.74], [0, 1.23, -0.1], "#b4bac9", [-14, 0, 0]),
    part("box", [0.06, 0.2, 0.2], [0, 1.46, -0.17], "#f0715c"),
  ],
};

const CAP = [
  part("sphere", [0.72, 0.34, 0.68], [0, 1.14, -0.07], WHITE, [-12, 0, 0]),
  part("cylinder", [0.46, 0.05, 0.36], [0, 1.1, 0.24], WHITE, [-8, 0, 0]),
];

/** Jobs without a hat of their own share one cap, each in its own colour, so that all of them are one draw call. */
export function hatFor(job: string): { name: string; parts: Part[]; color: string } {
  const parts = HATS[job];
  if (parts) return { name: `hat ${job}`, parts, color: WHITE };
  return { name: "cap", parts: CAP, color: pick(SMOCKS, scatter(seedOf(job), 0)) };
}

export function toolFor(resource: string | undefined): Tool {
  return ({ wood: "axe", planks: "axe", stone: "pick", ore: "pick", food: "hoe" } as const)[resource ?? ""] ?? "mallet";
}
