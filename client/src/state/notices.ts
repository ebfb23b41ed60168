// Things that the player is told in passing: toasts, announcements and script errors.
import { connection } from "../net/connection";
import type { Reply, ToastStyle } from "../net/protocol";
import { explainRefusal } from "./language";
import { me } from "./player";
import { loginStore } from "./store";

export interface Notice {
  id: number;
  text: string;
  style: ToastStyle | "announcement" | "warning";
}

const MOST_SHOWN = 4;
const SHORTEST_MS = 5000;
const SHORTEST_URGENT_MS = 9000;
const MS_PER_CHARACTER = 60;

export const notices = loginStore<Notice[]>([]);
export const scriptError = loginStore<string | null>(null);

let nextId = 1;
let told = 0;

/** How many times `notify` has been called. */
export const countNotices = (): number => told;

/** No run of small news pushes out what is urgent. */
function newestOfEachKind(all: Notice[]): Notice[] {
  const newest = (isUrgent: boolean) => all.filter(({ style }) => (style === "urgent") === isUrgent).slice(-MOST_SHOWN);
  return [...newest(true), ...newest(false)];
}

/** Shows a notice until the function that it returns is called. */
export function holdNotice(text: string, style: Notice["style"]): () => void {
  const notice = { id: nextId++, text, style };
  const isOutdated = (other: Notice) => other.text === text || (style === "bad" && other.style === "bad");
  notices.update((shown) => newestOfEachKind([...shown.filter((other) => !isOutdated(other)), notice]));
  return () => notices.update((shown) => shown.filter((other) => other !== notice));
}

export function notify(text: string, style: Notice["style"]): void {
  told++;
  setTimeout(
    holdNotice(text, style),
    (style === "urgent" ? SHORTEST_URGENT_MS : SHORTEST_MS) + text.length * MS_PER_CHARACTER,
  );
}

/** Passes a reply on, after toasting it if it is a refusal. */
export async function toastRefusal<Result>(request: Promise<Reply<Result>>): Promise<Reply<Result>> {
  const reply = await request;
  if (!reply.ok && me.get()) notify(explainRefusal(reply.error), "bad");
  return reply;
}

connection.on("toast", ({ text, style }) => notify(text, style));
connection.on("announcement", ({ text }) => notify(text, "announcement"));
connection.on("script.error", ({ message }) => scriptError.set(message));
connection.on("catalog.changed", () => scriptError.set(null));
