// Questions about the battle that is going on.
import type { Fighter } from "../net/protocol";
import { me } from "./player";
import { battle } from "./room";

export function fighterOf(player: string | undefined): Fighter | undefined {
  return battle.get()?.fighters.find((fighter) => fighter.player === player);
}

export function canStrike(): boolean {
  return fighterOf(me.get()?.id)?.health !== 0;
}
