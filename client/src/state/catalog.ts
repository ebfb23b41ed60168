import { connection } from "../net/connection";
import type { Catalog, Reply } from "../net/protocol";
import { loginStore } from "./store";

export const catalog = loginStore<Catalog | null>(null);

export async function loadCatalog(): Promise<Reply> {
  const reply = await connection.ask<Catalog>("catalog.show");
  if (reply.ok) catalog.set(reply.result);
  return reply;
}

connection.on("catalog.changed", () => void loadCatalog());

export function buildingName(kind: string): string {
  return catalog.get()?.colony.buildings[kind]?.name ?? kind;
}

export function itemName(id: string): string {
  return catalog.get()?.items[id]?.name ?? id;
}
