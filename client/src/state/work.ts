// Which buildings are at work.
import { catalog } from "./catalog";
import { colonists } from "./room";
import type { Thing } from "./things";

let listed: unknown;
let staffed = new Set<string>();

/** One that needs no workers always is. */
export function isAtWork({ type, kind, id }: Thing): boolean {
  if (type !== "building" || !catalog.get()?.colony?.buildings[kind]?.workers) return true;
  if (listed !== colonists.get()) {
    listed = colonists.get();
    const busy = [...colonists.get().values()].filter(({ waiting }) => !waiting);
    staffed = new Set(busy.map(({ post }) => `${post?.x},${post?.y}`));
  }
  return staffed.has(id);
}
