import type { Events, Player } from "../net/protocol";
import { loginStore } from "./store";

export const me = loginStore<Player | null>(null);

export const link = loginStore<"connecting" | "online" | "reconnecting" | "replaced" | "dismissed">("connecting");

/** Why a moderator last sent the player away. */
export const dismissal = loginStore<Events["dismissed"] | null>(null);
