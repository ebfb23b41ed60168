// A login from start to end, and putting each new connection back where the last one was.
import { accounts, type Credentials, type SignUps } from "../net/accounts";
import { backoffMs } from "../net/backoff";
import { connection } from "../net/connection";
import type { Player, Refusal } from "../net/protocol";
import { loadCatalog } from "./catalog";
import { controls, declareControls } from "./controls";
import { game } from "./game";
import { offerBrowserLocale } from "./language";
import { toastRefusal } from "./notices";
import { dismissal, link, me } from "./player";
import { reopenScreens } from "./screens";
import { resetLoginStores, Store } from "./store";
import { acceptInvitation, returnToLastRoom } from "./travel";

export const stage = new Store<"starting" | "logged_out" | "expired" | "playing">("starting");
export const signUps = new Store<SignUps>("open");
/** Why the last login was ended: a ban, a new password or a deletion. */
export const loginEnded = new Store<Refusal | undefined>(undefined);

function begin(player: Player): void {
  loginEnded.set(undefined);
  me.set(player);
  connection.open();
}

/** Finds out whether the browser still holds a login. */
export async function startSession(failures = 0): Promise<void> {
  const [reply, door] = await Promise.all([accounts.me(), accounts.game()]);
  if (door.ok) game.set(door.result);
  link.set(reply.ok ? "connecting" : "reconnecting");
  if (reply.ok) signUps.set(reply.result.sign_ups);
  if (reply.ok) loginEnded.set(reply.result.ended);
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

let isChangingPassword = false;

/** The server ends every login, this one too, and answers with the cookie of a new one. */
export async function changePassword(password: string, chosen: string): Promise<Refusal | undefined> {
  isChangingPassword = true;
  const reply = await accounts.changePassword(password, chosen);
  isChangingPassword = false;
  if (reply.ok || link.get() !== "online") playHere();
  return reply.ok ? undefined : reply.error;
}

export async function deleteAccount(password: string): Promise<Refusal | undefined> {
  const reply = await accounts.delete(password);
  if (!reply.ok) return reply.error;
  loginEnded.set({ code: "account_deleted" });
  connection.close();
}

/** Saves all that the server keeps about the player as a file. */
export async function downloadData(): Promise<Refusal | undefined> {
  const reply = await accounts.export();
  if (!reply.ok) return reply.error;
  const file = new Blob([JSON.stringify(reply.result, null, 2)], { type: "application/json" });
  const anchor = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `gristmill-${me.get()?.name}.json`,
  });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export function playHere(): void {
  link.set("reconnecting");
  connection.retry();
}

async function restore(): Promise<void> {
  let lost = false;
  const stopListening = connection.on("closed", () => (lost = true));
  if (controls.get() === "touch") void declareControls();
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

// A closed socket says only that the login is over. The reason takes a request.
async function showAccountPage(reason: "logged_out" | "expired"): Promise<void> {
  stage.set("starting");
  link.set("connecting");
  resetLoginStores();
  const reply = await accounts.me();
  if (reply.ok) signUps.set(reply.result.sign_ups);
  if (reply.ok && reply.result.ended) loginEnded.set(reply.result.ended);
  stage.set(reason);
}

connection.on("hello", ({ player }) => {
  // Another tab can have swapped the cookie for someone else's, and nothing held here is theirs.
  if (player.id !== me.get()?.id) location.reload();
  else void restore();
});

controls.watch(() => {
  if (!me.get()) return;
  void declareControls().then(loadCatalog).then(reopenScreens);
});

connection.on("dismissed", (event) => dismissal.set(event));

connection.on("closed", (reason) => {
  if (reason === "lost") return link.set("reconnecting");
  if (reason === "logged_out" && isChangingPassword) return link.set("reconnecting");
  if (reason === "replaced" || reason === "dismissed") return link.set(reason);
  if (me.get()) void showAccountPage(reason);
});
