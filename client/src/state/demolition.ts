// Demolishing, and the question that comes before anything dearer than one tile of road or wall.
import { connection } from "../net/connection";
import type { Point } from "../net/protocol";
import { tool } from "./building";
import { language } from "./language";
import { notify, toastRefusal } from "./notices";
import { me } from "./player";
import { colony } from "./room";
import { loginStore } from "./store";
import { overlap, tileAt, type Footprint, type Thing } from "./things";
import { beltAt } from "./tiles";

export const demolition = loginStore<{ question: string; op: string; site: Point | Footprint } | null>(null);

tool.watch(() => demolition.set(null));

export function isFounder(): boolean {
  return colony.get()?.founder === me.get()?.id;
}

export function isMill(building: Footprint): boolean {
  const mill = colony.get()?.buildings[0];
  return !!mill && overlap(mill, building);
}

export function demolishTile({ x, y }: Point): void {
  const question = language.get().words.demolish.belt;
  if (beltAt({ x, y })) demolition.set({ question, op: "colony.demolish", site: { x, y } });
  else void toastRefusal(connection.command("colony.demolish", { x, y }));
}

export function askToDemolish({ x, y, label }: Thing): void {
  demolition.set({ question: language.get().words.demolish.building(label), op: "colony.demolish", site: { x, y } });
}

export function askToClear(site: Footprint): void {
  const words = language.get().words.demolish;
  if (!isFounder()) return notify(words.founderOnly, "bad");
  const buildings = colony.get()?.buildings.filter((each) => overlap(each, site) && !isMill(each)).length ?? 0;
  const { roads = [], walls = [], belts = [] } = colony.get() ?? {};
  const laid = [...roads, ...walls, ...belts.flatMap((belt) => belt.tiles)];
  const tiles = laid.filter(([x, y]) => overlap(tileAt({ x, y }), site)).length;
  if (buildings + tiles > 0)
    demolition.set({ question: words.area(buildings, tiles), op: "colony.demolish_area", site });
}

export function answerDemolition(yes: boolean): void {
  const asked = demolition.get();
  demolition.set(null);
  if (yes && asked) void toastRefusal(connection.command(asked.op, asked.site));
}
