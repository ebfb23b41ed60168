// How someone looks whom nobody has described. It follows from their id, so every player sees the same.
import type { Appearance, Figure } from "../../net/protocol";
import { avatarStates } from "../../state/place";
import { me } from "../../state/player";
import { avatars, colony } from "../../state/room";
import { pick, scatter, seedOf } from "../random";

const TUNICS = ["#f0625d", "#4f9df0", "#f5a531", "#a479e8", "#27b8a5", "#f27db4", "#5f74e0", "#e87d3e"] as const;
/** For a ninth member and beyond, if the config allows them. */
const SPARE_TUNICS = ["#6fb83c", "#8a5a3c", "#4a4f63", "#f4ecd8", "#a82f52", "#1f7a5a", "#d9d23c", "#8fe0f0"] as const;
export const SMOCKS = ["#f3a08b", "#8fc1f0", "#f5cf7a", "#bfa5ee", "#7fd6c2", "#f5a9cb", "#fff1d6"] as const;
const SKINS = ["#ffdfc2", "#f8cda4", "#e3ab7c", "#c48a5e", "#96623f"] as const;
const HAIRS = ["#5b3a29", "#33303f", "#f2c25c", "#d2652f", "#9a6238", "#efe6da"] as const;
const HAIRSTYLES = ["hair.short", "hair.long", "hair.braids", "hair.bun"] as const;
const HATS = ["hat.wizard", "hat.feather", "hat.straw", "hat.cap", "hat.flowers"] as const;

/** Those who share the colony or the place, in an order that every client has. */
function company(): string[] {
  const members = colony.get()?.members.map(({ id }) => id);
  return members ?? [...new Set([me.get()?.id ?? "", ...avatars.get().keys()])].sort();
}

const favouriteOf = (id: string) => pick(TUNICS, scatter(seedOf(id), 0));

/** Unless a mod has given them one, each has their favourite unless someone before them has it, so no two in one place are alike. */
export function playerColor(id: string): string {
  const given = avatarStates.get().get(id)?.color;
  if (given) return given;
  const free = new Set<string>([...TUNICS, ...SPARE_TUNICS]);
  for (const other of company()) {
    const favourite = favouriteOf(other);
    const [color = favourite] = free.has(favourite) ? [] : free;
    if (other === id) return color;
    free.delete(color);
  }
  return favouriteOf(id);
}

export function colonistFrom(seed: number): Appearance {
  const chance = (salt: number) => scatter(seed, salt);
  const parts = [pick(HAIRSTYLES, chance(3))];
  return { clothes: pick(SMOCKS, chance(0)), skin: pick(SKINS, chance(1)), hair: pick(HAIRS, chance(2)), parts };
}

export function playerFrom(id: string): Appearance {
  const person = colonistFrom(seedOf(id));
  const parts = [...person.parts, pick(HATS, scatter(seedOf(id), 4)), "kit.backpack"];
  return { ...person, clothes: playerColor(id), parts };
}

/** An outfit takes the place of the hat and the pack. */
export function dressedIn(person: Appearance, outfit?: Figure): Appearance {
  return outfit
    ? { ...person, parts: [...person.parts.filter((look) => look.startsWith("hair.")), outfit.look] }
    : person;
}
