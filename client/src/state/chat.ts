import { connection } from "../net/connection";
import type { Player, Reply } from "../net/protocol";
import { toastRefusal } from "./notices";
import { loginStore } from "./store";

export interface ChatLine {
  id: number;
  text: string;
  from?: Player;
  /** These two are its channel's. */
  label?: string;
  color?: string;
}

const LINES_KEPT = 100;

export const chatLines = loginStore<ChatLine[]>([]);

let nextId = 1;

function addLine({ text, from, label, color }: Omit<ChatLine, "id">): void {
  chatLines.update((lines) => [...lines, { id: nextId++, text, from, label, color }].slice(-LINES_KEPT));
}

connection.on("chat", addLine);
connection.on("announcement", addLine);

export function say(text: string): Promise<Reply> {
  return toastRefusal(connection.command("chat.say", { text }));
}
