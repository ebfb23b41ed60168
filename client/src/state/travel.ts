// Getting into and out of rooms: by the lobby, by an invite link, back to the last one, or home from a mod's place.
import { connection } from "../net/connection";
import type { ColonySummary, Reply } from "../net/protocol";
import { catalog, hasColonies } from "./catalog";
import { chatLines } from "./chat";
import { explainRefusal, language } from "./language";
import { notify, toastRefusal } from "./notices";
import { link, me } from "./player";
import { place } from "./place";
import { colony, forgetRoom, room } from "./room";
import { save, saved } from "./saved";
import { closeWindow } from "./screens";
import { Store } from "./store";

const codeInAddress = () => new URLSearchParams(location.hash.slice(1)).get("join");

/** The code of an invite link that has been opened and not yet used. It stays in the address until then. */
export const invitation = new Store(codeInAddress());

interface Whereabouts {
  colony?: string;
  /** The op that leads back into the place that the player is in, if the server does not put them there itself. */
  rejoin?: string;
}

const whereaboutsKey = () => `whereabouts.${me.get()?.id}`;
const whereabouts = () => saved<Whereabouts>(whereaboutsKey()) ?? {};
const remember = (place: Whereabouts) => save(whereaboutsKey(), place);

function returnToLobby(): void {
  remember({});
  forgetRoom();
  chatLines.set([]);
}

export function listColonies(): Promise<Reply<{ colonies: ColonySummary[] }>> {
  return connection.ask("colony.list");
}

export function enterColony(id: string): Promise<Reply> {
  return toastRefusal(connection.ask("colony.enter", { colony: id }));
}

// A command that was resent after a reconnect only repeats its first answer, and does not move this connection.
async function arriveBy(op: string, args: object): Promise<void> {
  const reply = await toastRefusal(connection.command<{ colony: string }>(op, args));
  if (reply.ok && colony.get()?.colony !== reply.result.colony) await enterColony(reply.result.colony);
}

export function foundColony(name: string): Promise<void> {
  return arriveBy("colony.create", { name });
}

export async function leaveRoom(): Promise<void> {
  remember({});
  const reply = await connection.ask("room.leave");
  // A lost connection has left the room just as surely.
  if (reply.ok || reply.error.code === "disconnected") returnToLobby();
}

export async function acceptInvitation(): Promise<void> {
  const code = invitation.get();
  if (!code) return;
  invitation.set(null);
  history.replaceState(null, "", location.pathname + location.search);
  await arriveBy("colony.join", { code });
}

export const hasColonyToReturnTo = () => !!whereabouts().colony && hasColonies(catalog.get());

/** For the last colony, or else for the lobby. */
export async function leavePlace(): Promise<void> {
  const id = whereabouts().colony;
  if (!id || !hasColonyToReturnTo() || !(await enterColony(id)).ok) await leaveRoom();
}

/** The server puts a player back in a place by itself, before it answers anything. */
let isPutBack = false;

connection.on("hello", () => (isPutBack = false));
connection.on("place.map", () => (isPutBack = true));
connection.on("room.left", (event) => event.room === room.get()?.id && void leavePlace());

/** Whether the server gave a final answer, be it the room or the lobby. */
export async function returnToLastRoom(): Promise<boolean> {
  if (isPutBack) return true;
  const { rejoin } = room.get() ? (place.get() ?? {}) : whereabouts();
  const id = colony.get()?.colony ?? whereabouts().colony;
  if (!rejoin && !(id && hasColonies(catalog.get()))) {
    forgetRoom();
    return true;
  }
  const reply = await (rejoin ? connection.ask(rejoin) : connection.ask("colony.enter", { colony: id }));
  if (reply.ok) return true;
  if (reply.error.code === "disconnected" || reply.error.code === "busy") return false;
  notify(explainRefusal(reply.error), "bad");
  returnToLobby();
  return true;
}

export async function createInviteLink(): Promise<string | undefined> {
  const reply = await toastRefusal(connection.command<{ code: string }>("colony.invite"));
  if (reply.ok) return `${location.origin}/#join=${encodeURIComponent(reply.result.code)}`;
}

connection.on("colony.map", (map) => remember({ colony: map.colony }));
connection.on("place.map", ({ rejoin }) => remember({ ...whereabouts(), rejoin }));

// The window that took the player there would hide where they have come to.
room.watch(() => room.get()?.kind === "place" && closeWindow());

connection.on("colony.removed", (removal) => {
  const map = colony.get();
  if (map?.colony !== removal.colony) return;
  notify(language.get().words.colony.removed(map.name), "info");
  closeWindow();
  returnToLobby();
});

addEventListener("hashchange", () => {
  invitation.set(codeInAddress());
  if (link.get() === "online") void acceptInvitation();
});
