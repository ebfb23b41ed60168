// What the player can do in a colony: strike goblins, gather from nodes, talk to visitors and use props.
import { connection } from "../../net/connection";
import type { Catalog, Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { canStrike } from "../../state/fighting";
import { language } from "../../state/language";
import { battle, colony } from "../../state/room";
import { openWindowIfOffered } from "../../state/screens";
import { spotAt, things, tileAround, type Thing } from "../../state/things";
import type { Verb } from "../hands";

type Rules = Catalog["colony"];

function onThing(thing: Thing, { reach, harvest_cooldown_ms }: Rules): Verb {
  const { type, id, label } = thing;
  const at = { subject: `${type} ${id}`, label, target: thing, reach };
  if (type !== "node") return { ...at, name: "prop.use", run: () => connection.command("prop.use", { prop: id }) };
  const run = () => connection.command("colony.harvest", { node: id });
  return { ...at, name: "colony.harvest", cooldownMs: harvest_cooldown_ms, repeats: true, run };
}

function onGoblins(rules: Rules, drawnAt: (goblin: string) => Point | undefined): Verb[] {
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

function onVisitors({ reach }: Rules): Verb[] {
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

export function colonyVerbs(goblinDrawnAt: (goblin: string) => Point | undefined): Verb[] {
  const rules = catalog.get()?.colony;
  if (!rules) return [];
  const usable = things.get().filter((thing) => thing.usable);
  return [...onGoblins(rules, goblinDrawnAt), ...onVisitors(rules), ...usable.map((thing) => onThing(thing, rules))];
}
