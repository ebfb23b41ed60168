// The room that the player is in, and who and what is there.
import { connection } from "../net/connection";
import type { Battle, BeltGoods, Colonist, Colony, Events, Player, Point, Prop, Wears } from "../net/protocol";
import { gameNow } from "./clock";
import type { Course } from "./course";
import { loginStore, type Store } from "./store";

export const TICKS_PER_SECOND = 3;

export type RoomKind = "colony" | "place";

const resets: (() => void)[] = [];

/** A store that belongs to one room, and is back at `initial` when the player leaves it. */
export function roomStore<T>(initial: T): Store<T> {
  const store = loginStore(initial);
  resets.push(() => store.set(initial));
  return store;
}

/** It changes only when the player goes somewhere else. */
export const room = roomStore<{ kind: RoomKind; id: string } | null>(null);
export const colony = roomStore<Colony | null>(null);
// These three are apart from `colony`, so that a tick does not redraw all of the HUD.
export const colonists = roomStore<ReadonlyMap<string, Colonist>>(new Map());
export const beltGoods = roomStore<ReadonlyMap<string, BeltGoods>>(new Map());
export const battle = roomStore<(Battle & { tick: number }) | null>(null);
export const props = roomStore<Prop[]>([]);
export const avatars = roomStore<ReadonlyMap<string, Player & Course>>(new Map());
/** What avatars hold and wear, by player. */
export const wears = roomStore<ReadonlyMap<string, Wears>>(new Map());
/** Where the server last put the player's own avatar. */
export const placement = roomStore<Events["avatar.placed"] | null>(null);
/** Where it has walked to since, as of a tenth of a second ago. */
export const ownPlace = roomStore<Point | null>(null);

export function forgetRoom(): void {
  for (const reset of resets) reset();
}

/** The colony's tick by the game's clock, with its fraction. */
export function tickNow(): number {
  return (gameNow() - (colony.get()?.founded_ms ?? 0) / 1000) * TICKS_PER_SECOND;
}

const byId = <T extends { id: string }>(list: T[]) => new Map(list.map((each) => [each.id, each]));

export function arrive(kind: RoomKind, id: string): void {
  if (room.get()?.id === id) return;
  forgetRoom();
  room.set({ kind, id });
}

// Some may have left while the link was down.
connection.on("hello", () => {
  avatars.set(new Map());
  wears.set(new Map());
});

connection.on("colony.map", ({ tick, colonists: everyone, belt_goods = [], battle: fight, ...map }) => {
  arrive("colony", map.colony);
  colony.set(map);
  colonists.set(byId(everyone));
  beltGoods.set(byId(belt_goods));
  battle.set(fight ? { ...fight, tick } : null);
});

connection.on("colony.changed", (event) => {
  const { tick, colonists: moved = [], gone = [], belt_goods, battle: fight, nodes, ...changes } = event;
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
  if (belt_goods) beltGoods.update((known) => byId([...known.values(), ...belt_goods]));
  if (fight !== undefined) battle.set(fight ? { ...fight, tick } : null);
});

connection.on("props", (event) => props.set(event.props));
connection.on("avatar.placed", (event) => placement.set(event));

connection.on("avatars", (event) => {
  const known = new Map(avatars.get());
  for (const { id, name = known.get(id)?.name, x, y, vx = 0, vy = 0 } of event.avatars)
    if (name !== undefined) known.set(id, { id, name, x, y, vx, vy, at: performance.now() });
  avatars.set(known);
});

connection.on("avatar.wears", (event) => wears.update((old) => new Map(old).set(event.id, event.wears)));

connection.on("avatar.left", ({ id }) => {
  wears.update((old) => new Map([...old].filter(([other]) => other !== id)));
  avatars.update((old) => new Map([...old].filter(([other]) => other !== id)));
});
