// How the room that the player is in is drawn, if a mod has given it a theme.
import { connection } from "../net/connection";
import type { Catalog, Events, Part, Theme } from "../net/protocol";
import { catalog } from "./catalog";
import { room } from "./room";
import { loginStore, Store } from "./store";

const latest = loginStore<Events["theme"] | null>(null);

export const theme = new Store<Theme | undefined>(undefined);
/** The catalog's looks, as the theme has them. */
export const looks = new Store<Catalog["looks"] | undefined>(undefined);

function themed(plain: Catalog["looks"], { looks: swaps, colors }: Theme): Catalog["looks"] {
  const dyes = new Map(colors.map(({ from, to }) => [from.toLowerCase(), to]));
  const dye = (part: Part) => ({ ...part, color: dyes.get(part.color.toLowerCase()) ?? part.color });
  return Object.fromEntries(
    Object.entries(plain).map(([name, parts]) => [
      name,
      plain[swaps[name] ?? ""] ?? (name.startsWith("building.") ? parts.map(dye) : parts),
    ]),
  );
}

connection.on("theme", (event) => latest.set(event));

for (const source of [latest, room]) {
  source.watch(() => theme.set(latest.get()?.room === room.get()?.id ? latest.get()?.theme : undefined));
}

for (const source of [theme, catalog]) {
  source.watch(() => {
    const [plain, chosen] = [catalog.get()?.looks, theme.get()];
    looks.set(plain && chosen ? themed(plain, chosen) : plain);
  });
}
