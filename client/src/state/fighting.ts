// Questions about the battle that is going on.
import type { Fighter, Goblin, Point } from "../net/protocol";
import { me } from "./player";
import { battle } from "./room";

export function fighterOf(player: string | undefined): Fighter | undefined {
  return battle.get()?.fighters.find((fighter) => fighter.player === player);
}

export function canStrike(): boolean {
  return fighterOf(me.get()?.id)?.health !== 0;
}

export function nearestGoblin(from: Point, reach: number): Goblin | undefined {
  let nearest: Goblin | undefined;
  let least = reach;
  for (const goblin of battle.get()?.goblins ?? []) {
    const distance = Math.hypot(goblin.x - from.x, goblin.y - from.y);
    if (distance < least) [nearest, least] = [goblin, distance];
  }
  return nearest;
}
