import { connection } from "../net/connection";
import type { Catalog, MenuEntry, Reply } from "../net/protocol";
import { loginStore } from "./store";

export const catalog = loginStore<Catalog | null>(null);

export async function loadCatalog(): Promise<Reply> {
  const reply = await connection.ask<Catalog>("catalog.show");
  if (reply.ok) catalog.set(reply.result);
  return reply;
}

connection.on("catalog.changed", () => void loadCatalog());

export const hasColonies = (kinds: Catalog | null) => !!kinds?.colony;

export function buildingName(kind: string): string {
  return catalog.get()?.colony?.buildings[kind]?.name ?? kind;
}

export function itemName(id: string): string {
  return catalog.get()?.items[id]?.name ?? id;
}

/** Those without an `order` come last, as their mods loaded. */
export function menuOf(kinds: Catalog | null): (MenuEntry & { name: string })[] {
  const entries = kinds?.screens.flatMap(({ name, menu }) => (menu ? [{ ...menu, name }] : [])) ?? [];
  return entries.sort((a, b) => (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE));
}
