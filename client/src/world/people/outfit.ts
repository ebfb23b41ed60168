// What a player's avatar wears, chosen by their id. Avatars face +z.
import type { Part } from "../../net/protocol";
import { pick, scatter, seedOf } from "../random";
import { pair, part } from "../models/shapes";

const TUNICS = ["#f0625d", "#4f9df0", "#f5a531", "#a479e8", "#27b8a5", "#f27db4", "#5f74e0", "#e87d3e"] as const;
export const SKINS = ["#ffdfc2", "#f8cda4", "#e3ab7c", "#c48a5e", "#96623f"] as const;
export const HAIRS = ["#5b3a29", "#33303f", "#f2c25c", "#d2652f", "#9a6238", "#efe6da"] as const;
const LEATHER = "#7a4f35";
const GOLD = "#ffd45e";

type Headwear = (cloth: string, hair: string) => Part[];

const wizardHat: Headwear = (cloth) => [
  part("cylinder", [0.82, 0.04, 0.82], [0, 1.12, -0.08], cloth, [-22, 0, 0]),
  part("cylinder", [0.5, 0.08, 0.5], [0, 1.17, -0.1], GOLD, [-22, 0, 0]),
  part("cone", [0.5, 0.52, 0.5], [0, 1.39, -0.19], cloth, [-22, 0, 0]),
];

const featheredCap: Headwear = (cloth) => [
  part("sphere", [0.68, 0.28, 0.62], [0.03, 1.15, -0.06], cloth, [-14, 0, -10]),
  part("sphere", [0.09, 0.42, 0.14], [-0.24, 1.34, -0.04], "#fff8ea", [-10, 0, 28]),
];

const strawHat: Headwear = (cloth) => [
  part("cone", [0.92, 0.18, 0.92], [0, 1.19, -0.11], "#f5d67f", [-22, 0, 0]),
  part("sphere", [0.44, 0.3, 0.44], [0, 1.24, -0.13], "#f5d67f", [-22, 0, 0]),
  part("cylinder", [0.47, 0.07, 0.47], [0, 1.22, -0.12], cloth, [-22, 0, 0]),
];

const buns: Headwear = (cloth, hair) => [
  ...pair((side) => part("sphere", [0.28, 0.28, 0.28], [side * 0.3, 1.16, -0.06], hair)),
  ...pair((side) => part("sphere", [0.14, 0.12, 0.14], [side * 0.22, 1.13, 0.09], cloth)),
];

export function playerColor(id: string): string {
  return pick(TUNICS, scatter(seedOf(id), 0));
}

/** The arm hangs from the origin, and the foot stands on it. */
export function outfitOf(id: string): Record<"body" | "arm" | "foot", Part[]> {
  const chance = (salt: number) => scatter(seedOf(id), salt);
  const [cloth, skin, hair] = [playerColor(id), pick(SKINS, chance(1)), pick(HAIRS, chance(2))];
  return {
    body: [
      part("cone", [0.54, 0.8, 0.48], [0, 0.53, 0], cloth),
      part("cylinder", [0.44, 0.06, 0.39], [0, 0.32, 0], LEATHER),
      part("box", [0.09, 0.08, 0.04], [0, 0.32, 0.2], GOLD),
      part("box", [0.28, 0.26, 0.16], [0, 0.45, -0.21], LEATHER),
      part("sphere", [0.66, 0.6, 0.62], [0, 0.84, 0.02], skin),
      part("sphere", [0.72, 0.6, 0.64], [0, 0.92, -0.08], hair),
      ...pair((side) => part("sphere", [0.08, 0.13, 0.06], [side * 0.12, 0.87, 0.3], "#382b33")),
      ...pair((side) => part("sphere", [0.11, 0.07, 0.06], [side * 0.2, 0.77, 0.25], "#ff9d94")),
      ...pick([wizardHat, featheredCap, strawHat, buns], chance(3))(cloth, hair),
    ],
    arm: [
      part("cylinder", [0.12, 0.2, 0.12], [0, -0.1, 0], cloth),
      part("sphere", [0.14, 0.14, 0.14], [0, -0.24, 0], skin),
    ],
    foot: [part("sphere", [0.18, 0.16, 0.24], [0, 0.07, 0.03], LEATHER)],
  };
}
