import { connection } from "../net/connection";
import type { Amounts } from "../net/protocol";
import { catalog } from "./catalog";
import { language } from "./language";
import { notify, toastRefusal } from "./notices";
import { colony } from "./room";
import { loginStore } from "./store";
import { isFree, type Footprint } from "./things";

/** The kind of building that the player is choosing a site for. */
export const placing = loginStore<string | null>(null);

for (const source of [catalog, colony]) {
  source.watch(() => {
    placing.update((kind) => (kind && colony.get() && catalog.get()?.colony.buildings[kind]?.placeable ? kind : null));
  });
}

export function canAfford(cost: Amounts, stock: Amounts): boolean {
  return Object.entries(cost).every(([item, amount]) => (stock[item] ?? 0) >= amount);
}

export function build(kind: string, site: Footprint): void {
  if (!isFree(site)) return notify(language.get().words.colony.blocked, "bad");
  placing.set(null);
  void toastRefusal(connection.command("colony.place_building", { kind, x: site.x, y: site.y }));
}
