// The colony that the player is in, and who and what is there.
import { connection } from "../net/connection";
import type { Colony, Events, Player, Point, Prop } from "../net/protocol";
import { loginStore } from "./store";

export const colony = loginStore<Colony | null>(null);
export const props = loginStore<Prop[]>([]);
export const avatars = loginStore<ReadonlyMap<string, Player & Point>>(new Map());
/** Where the server last put the player's own avatar. */
export const placement = loginStore<Events["avatar.placed"] | null>(null);

export function forgetRoom(): void {
  colony.set(null);
  props.set([]);
  avatars.set(new Map());
  placement.set(null);
}

connection.on("colony.map", (map) => {
  avatars.set(new Map());
  colony.set(map);
});

connection.on("colony.changed", ({ nodes = [], ...changes }) => {
  const changed = new Map(nodes.map((node) => [node.id, node]));
  colony.update((old) => old && { ...old, ...changes, nodes: old.nodes.map((node) => changed.get(node.id) ?? node) });
});

connection.on("props", (event) => props.set(event.props));
connection.on("avatar.placed", (event) => placement.set(event));

connection.on("avatars", (event) => {
  avatars.update((old) => new Map([...old, ...event.avatars.map((avatar) => [avatar.id, avatar] as const)]));
});

connection.on("avatar.left", ({ id }) => {
  avatars.update((old) => new Map([...old].filter(([other]) => other !== id)));
});
