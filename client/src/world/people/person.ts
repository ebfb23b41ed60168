// What people are made of, for the world and for portraits. They face +z.
import type { Appearance, Catalog, Part, Vector } from "../../net/protocol";
import { pair, part } from "../models/shapes";

const WHITE = "#ffffff";
const INK = "#382b33";
const LEATHER = "#7a4f35";
export const HEAD: Vector = [0, 0.82, 0.02];
export const EYE_HEIGHT = 0.84;
/** Of the left side. The arm hangs from the shoulder, and the leg from the hip. */
export const SHOULDER: Vector = [0.19, 0.53, 0.02];
export const HIP: Vector = [0.1, 0.24, 0];

/** White parts are tinted for their wearer. */
export const BODY = {
  smock: [part("cone", [0.54, 0.9, 0.48], [0, 0.64, 0], WHITE), part("sphere", [0.46, 0.42, 0.4], [0, 0.4, 0], WHITE)],
  head: [
    part("sphere", [0.68, 0.6, 0.62], HEAD, WHITE),
    ...pair((side) => part("sphere", [0.1, 0.14, 0.1], [side * 0.34, 0.8, 0.04], WHITE)),
  ],
  hair: [part("sphere", [0.72, 0.6, 0.64], [0, 0.9, -0.08], WHITE)],
  trim: [
    ...pair((side) => part("sphere", [0.12, 0.07, 0.06], [side * 0.2, 0.745, 0.255], "#ff9d94")),
    part("prism", [0.1, 0.05, 0.04], [0, 0.72, 0.305], "#a8465a", [0, 0, 180]),
    part("cylinder", [0.48, 0.05, 0.43], [0, 0.33, 0], LEATHER),
    part("box", [0.09, 0.08, 0.04], [0, 0.33, 0.215], "#ffd45e"),
  ],
  /** About their own height, so that they can blink. */
  eyes: [
    ...pair((side) => part("sphere", [0.1, 0.15, 0.06], [side * 0.125, 0, 0.305], INK)),
    ...pair((side) => part("box", [0.03, 0.035, 0.02], [side * 0.125 - 0.015, 0.03, 0.335], WHITE)),
  ],
  sleeve: [part("cylinder", [0.13, 0.2, 0.13], [0, -0.08, 0], WHITE)],
  hand: [part("sphere", [0.16, 0.16, 0.16], [0, -0.23, 0], WHITE)],
  leg: [
    part("box", [0.11, 0.16, 0.11], [0, -0.06, 0], "#565b73"),
    part("sphere", [0.18, 0.15, 0.25], [0, -0.17, 0.035], LEATHER),
  ],
};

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
    ...BODY.trim,
    ...moved(BODY.eyes, [0, EYE_HEIGHT, 0]),
    ...[-1, 1].flatMap((side) => [
      ...moved(
        [...dyed(BODY.sleeve, person.clothes), ...dyed(BODY.hand, person.skin)],
        [side * 0.27, SHOULDER[1], 0.04],
      ),
      ...moved(BODY.leg, [side * HIP[0], HIP[1], 0]),
    ]),
    ...worn,
  ];
}
