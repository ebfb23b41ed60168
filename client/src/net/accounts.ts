// The HTTP routes. The login itself is an HttpOnly cookie, so no token is kept here.
import type { Game, Player, Refusal, Reply } from "./protocol";

export interface Credentials {
  name: string;
  password: string;
  invite?: string;
}

export type SignUps = "open" | "invite" | "closed";

export interface InviteLink {
  /** The name of what it invites to. */
  to: string;
  /** Whether it is enough to sign up with. */
  admits: boolean;
}

interface Me {
  player: Player | null;
  sign_ups: SignUps;
  /** Why the browser's login was ended, if it was ended for it. */
  ended?: Refusal;
}

async function call<Result>(route: string, body?: object): Promise<Reply<Result>> {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(route, { ...(body && post), cache: "no-store", signal: AbortSignal.timeout(30_000) });
    const answer: unknown = await response.json();
    if (response.ok) return { ok: true, result: answer as Result };
    return { ok: false, error: (answer as { error?: Refusal }).error ?? { code: "unreachable" } };
  } catch {
    return { ok: false, error: { code: "unreachable" } };
  }
}

export const accounts = {
  signUp: (credentials: Credentials) => call<{ player: Player }>("/api/accounts", credentials),
  logIn: (credentials: Credentials) => call<{ player: Player }>("/api/logins", credentials),
  logOut: () => call("/api/logout", {}),
  changePassword: (password: string, chosen: string) => call("/api/password", { password, new_password: chosen }),
  delete: (password: string) => call("/api/delete-account", { password }),
  export: () => call<object>("/api/export", {}),
  invite: (code: string) => call<InviteLink>("/api/invite", { code }),
  game: () => call<Game>("/api/game"),
  me: () => call<Me>("/api/me"),
};
