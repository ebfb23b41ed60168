import type { Player } from "../net/protocol";
import { loginStore } from "./store";

export const me = loginStore<Player | null>(null);

export const link = loginStore<"connecting" | "online" | "reconnecting" | "replaced">("connecting");
