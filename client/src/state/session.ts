// A login from start to end, and putting each new connection back where the last one was.
import { accounts, type Credentials } from "../net/accounts";
import { backoffMs } from "../net/backoff";
import { connection } from "../net/connection";
import type { Player, Refusal } from "../net/protocol";
import { loadCatalog } from "./catalog";
import { offerBrowserLocale } from "./language";
import { toastRefusal } from "./notices";
import { link, me } from "./player";
import { resetLoginStores, Store } from "./store";
import { acceptInvitation, returnToLastRoom } from "./travel";

export const stage = new Store<"starting" | "logged_out" | "expired" | "playing">("starting");

function begin(player: Player): void {
  me.set(player);
  connection.open();
}

/** Finds out whether the browser still holds a login. */
export async function startSession(failures = 0): Promise<void> {
  const reply = await accounts.me();
  link.set(reply.ok ? "connecting" : "reconnecting");
  if (!reply.ok) setTimeout(() => void startSession(failures + 1), backoffMs(failures));
  else if (reply.result.player) begin(reply.result.player);
  else stage.set("logged_out");
}

export async function authenticate(route: "signUp" | "logIn", credentials: Credentials): Promise<Refusal | undefined> {
  const reply = await accounts[route](credentials);
  if (!reply.ok) return reply.error;
  stage.set("starting");
  begin(reply.result.player);
}

export async function logOut(): Promise<void> {
  const reply = await toastRefusal(accounts.logOut());
  if (reply.ok) connection.close();
}

export function playHere(): void {
  link.set("reconnecting");
  connection.retry();
}

async function restore(): Promise<void> {
  let lost = false;
  const stopListening = connection.on("closed", () => (lost = true));
  const restored = (await loadCatalog()).ok && (await returnToLastRoom());
  stopListening();
  if (lost) return;
  if (!restored) return connection.retry();
  connection.resume();
  link.set("online");
  offerBrowserLocale();
  await acceptInvitation();
  if (me.get()) stage.set("playing");
}

connection.on("hello", ({ player }) => {
  // Another tab can have swapped the cookie for someone else's, and nothing held here is theirs.
  if (player.id !== me.get()?.id) location.reload();
  else void restore();
});

connection.on("closed", (reason) => {
  if (reason === "lost") return link.set("reconnecting");
  if (reason === "replaced") return link.set("replaced");
  stage.set(reason);
  link.set("connecting");
  resetLoginStores();
});
