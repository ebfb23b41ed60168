// The colony that the player is in, and who and what is there.
import { connection } from "../net/connection";
import type { Battle, Colonist, Colony, Events, Player, Point, Prop, Wears } from "../net/protocol";
import { gameNow } from "./clock";
import { loginStore } from "./store";

export const TICKS_PER_SECOND = 3;

export const colony = loginStore<Colony | null>(null);
// These two are apart from `colony`, so that a tick does not redraw all of the HUD.
export const colonists = loginStore<ReadonlyMap<string, Colonist>>(new Map());
export const battle = loginStore<(Battle & { tick: number }) | null>(null);
export const props = loginStore<Prop[]>([]);
export const avatars = loginStore<ReadonlyMap<string, Player & Point>>(new Map());
/** What avatars hold and wear, by player. */
export const wears = loginStore<ReadonlyMap<string, Wears>>(new Map());
/** Where the server last put the player's own avatar. */
export const placement = loginStore<Events["avatar.placed"] | null>(null);

export function forgetRoom(): void {
  colony.set(null);
  colonists.set(new Map());
  battle.set(null);
  props.set([]);
  avatars.set(new Map());
  wears.set(new Map());
  placement.set(null);
}

/** The colony's tick by the game's clock, with its fraction. */
export function tickNow(): number {
  return (gameNow() - (colony.get()?.founded_ms ?? 0) / 1000) * TICKS_PER_SECOND;
}

const byId = <T extends { id: string }>(list: T[]) => new Map(list.map((each) => [each.id, each]));

connection.on("colony.map", ({ tick, colonists: everyone, battle: fight, ...map }) => {
  avatars.set(new Map());
  wears.set(new Map());
  colony.set(map);
  colonists.set(byId(everyone));
  battle.set(fight ? { ...fight, tick } : null);
});

connection.on("colony.changed", ({ tick, colonists: moved = [], gone = [], battle: fight, nodes, ...changes }) => {
  const old = colony.get();
  if (!old) return;
  if (nodes || Object.keys(changes).length > 0) {
    const changed = nodes && byId(nodes);
    colony.set({
      ...old,
      ...changes,
      nodes: changed ? old.nodes.map((node) => changed.get(node.id) ?? node) : old.nodes,
    });
  }
  colonists.update((known) => byId([...known.values(), ...moved].filter(({ id }) => !gone.includes(id))));
  if (fight !== undefined) battle.set(fight ? { ...fight, tick } : null);
});

connection.on("props", (event) => props.set(event.props));
connection.on("avatar.placed", (event) => placement.set(event));

connection.on("avatars", (event) => {
  avatars.update((old) => new Map([...old, ...event.avatars.map((avatar) => [avatar.id, avatar] as const)]));
});

connection.on("avatar.wears", (event) => wears.update((old) => new Map(old).set(event.id, event.wears)));

connection.on("avatar.left", ({ id }) => {
  wears.update((old) => new Map([...old].filter(([other]) => other !== id)));
  avatars.update((old) => new Map([...old].filter(([other]) => other !== id)));
});
