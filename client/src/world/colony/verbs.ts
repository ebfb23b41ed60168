// What the player can do in a colony: strike goblins, gather from nodes, talk to visitors and trade.
import { connection } from "../../net/connection";
import type { ColonyCatalog } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { canStrike } from "../../state/fighting";
import { language } from "../../state/language";
import { battle, colony } from "../../state/room";
import { openWindowIfOffered } from "../../state/screens";
import { spotAt, things, tileAround } from "../../state/things";
import type { Verb } from "../hands";

function onNodes({ reach, harvest_cooldown_ms }: ColonyCatalog): Verb[] {
  const nodes = things.get().filter(({ type, usable }) => type === "node" && usable);
  return nodes.map((node) => ({
    name: "colony.harvest",
    subject: `node ${node.id}`,
    label: node.label,
    target: node,
    reach,
    cooldownMs: harvest_cooldown_ms,
    repeats: true,
    run: () => connection.command("colony.harvest", { node: node.id }),
  }));
}

function onGoblins(rules: ColonyCatalog, drawnAt: (goblin: string) => Point | undefined): Verb[] {
  const goblins = canStrike() ? (battle.get()?.goblins ?? []) : [];
  return goblins.map((goblin) => ({
    name: "colony.strike",
    subject: `goblin ${goblin.id}`,
    label: language.get().words.battle.strike,
    target: spotAt(goblin),
    drawnAt: drawnAt(goblin.id),
    reach: rules.strike_reach,
    cooldownMs: rules.strike_cooldown_ms,
    repeats: true,
    priority: 1,
    misses: "all",
    run: () => connection.ask("colony.strike", { goblin: goblin.id }),
  }));
}

function onVisitors({ reach }: ColonyCatalog): Verb[] {
  // They sit out a raid indoors.
  const visitors = battle.get() ? [] : (colony.get()?.visitors ?? []);
  return visitors.map((visitor) => ({
    name: "colony.visitor",
    subject: `visitor ${visitor.id}`,
    label: visitor.name,
    target: tileAround(visitor),
    reach,
    run: () => openWindowIfOffered("colony.visitor", { visitor: visitor.id }),
  }));
}

function onCaravan({ reach }: ColonyCatalog): Verb[] {
  const caravan = !battle.get() && colony.get()?.caravan;
  if (!caravan) return [];
  const target = { x: caravan.x - 1.2, y: caravan.y - 0.5, width: 2.4, height: 1 };
  const run = () => openWindowIfOffered("colony.market", {});
  return [{ name: "colony.market", subject: "caravan", label: language.get().words.colony.trade, target, reach, run }];
}

export function colonyVerbs(goblinDrawnAt: (goblin: string) => Point | undefined): Verb[] {
  const rules = catalog.get()?.colony;
  if (!rules) return [];
  return [...onGoblins(rules, goblinDrawnAt), ...onVisitors(rules), ...onCaravan(rules), ...onNodes(rules)];
}
