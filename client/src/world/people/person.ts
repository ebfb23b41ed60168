// What colonists and visitors are made of, for the world and for portraits. They face +z.
import type { Appearance, Catalog, Part, Vector } from "../../net/protocol";
import { HAIRS, SKINS } from "./outfit";
import { pick, scatter } from "../random";
import { pair, part } from "../models/shapes";

const WHITE = "#ffffff";
export const SMOCKS = ["#f3a08b", "#8fc1f0", "#f5cf7a", "#bfa5ee", "#7fd6c2", "#f5a9cb", "#fff1d6"] as const;
export const HEAD: Vector = [0, 0.82, 0.02];

/** White parts are tinted for their wearer. */
export const BODY = {
  smock: [part("cone", [0.56, 0.8, 0.5], [0, 0.5, 0], WHITE)],
  head: [part("sphere", [0.66, 0.6, 0.62], HEAD, WHITE)],
  hair: [part("sphere", [0.72, 0.6, 0.64], [0, 0.9, -0.08], WHITE)],
  face: [
    ...pair((side) => part("box", [0.07, 0.11, 0.05], [side * 0.12, 0.85, 0.3], "#382b33")),
    ...pair((side) => part("box", [0.09, 0.05, 0.05], [side * 0.19, 0.75, 0.25], "#ff9d94")),
    part("box", [0.24, 0.24, 0.03], [0, 0.28, 0.2], "#fffdf5", [-17, 0, 0]),
  ],
  hand: [part("sphere", [0.16, 0.16, 0.16], [0, -0.24, 0], WHITE)],
  foot: [part("sphere", [0.18, 0.16, 0.24], [0, 0.07, 0.03], "#7a4f35")],
};

export function appearanceFrom(seed: number): Appearance {
  const chance = (salt: number) => scatter(seed, salt);
  return { clothes: pick(SMOCKS, chance(0)), skin: pick(SKINS, chance(1)), hair: pick(HAIRS, chance(2)), parts: [] };
}

export function hasOn({ parts }: Appearance, group: "hair" | "hat"): boolean {
  return parts.some((look) => look.startsWith(`${group}.`));
}

/** Where a look goes on a person, and its accent there. */
export function fittingOf(look: string, { hair, clothes }: Appearance): { origin: Vector; accent: string } {
  return {
    origin: /^(hair|hat|face)\./.test(look) ? HEAD : [0, 0, 0],
    accent: /^(hair|face)\./.test(look) ? hair : clothes,
  };
}

function moved(parts: Part[], [x, y, z]: Vector): Part[] {
  return parts.map(({ at = [0, 0, 0], ...rest }) => ({ ...rest, at: [at[0] + x, at[1] + y, at[2] + z], spin: 0 }));
}

/** A whole person, standing still. */
export function portraitOf(person: Appearance, looks: Catalog["looks"]): Part[] {
  const dyed = (parts: Part[], color: string) => parts.map((each) => ({ ...each, color }));
  const worn = person.parts.flatMap((look) => {
    const { origin, accent } = fittingOf(look, person);
    return moved(looks[look] ?? [], origin).map((each) => (each.accent ? { ...each, color: accent } : each));
  });
  return [
    ...dyed(BODY.smock, person.clothes),
    ...dyed(BODY.head, person.skin),
    ...dyed(hasOn(person, "hair") ? [] : BODY.hair, person.hair),
    ...BODY.face,
    ...[-1, 1].flatMap((side) => [
      ...moved(dyed(BODY.hand, person.skin), [side * 0.27, 0.57, 0.04]),
      ...moved(BODY.foot, [side * 0.11, 0, 0]),
    ]),
    ...worn,
  ];
}
