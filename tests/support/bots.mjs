// Bots that play every system at random.
import assert from "node:assert/strict";
import { generator } from "./chance.mjs";
import { build, foundTown } from "./town.mjs";

/** They do not walk to what they use, or wait for it. */
export const BOT_SETTINGS = {
  "colony.reach": 64,
  "colony.harvest_cooldown": 0,
  "colony.fight.reach": 64,
  "golem.drops.chance": 1,
  "golem.breeding.longest": 60,
  "quarry.bare_damage": 1000,
  "quarry.reach": 100,
  "quarry.walk_speed": 1000,
  "quarry.theft.speed": 1000,
  "quarry.theft.protection": 0,
  "market.operations_per_minute": 1000,
  "server.requests_per_second": 100000,
};
const PER_COLONY = 4;
export const SCREENS = [
  "purse",
  "backpack",
  "mailbox",
  "quests",
  "dex",
  "golems",
  "gear",
  "market",
  "visitors",
  "lottery",
];

/** What each does, as `(bot) => Promise`. */
const ERRANDS = {
  async colony({ send, pick, below, colony }) {
    const map = await send("colony.enter", { colony });
    if (!map) return;
    await send("colony.move", { x: 31 + below(2), y: 34, vx: 1, vy: 0 });
    await send("colony.harvest", { node: pick(map.nodes).id });
    const tile = { x: 4 + below(8), y: 4 + below(8) };
    await send(
      ...pick([
        ["colony.place_building", { kind: "house", ...tile }],
        ["colony.demolish", tile],
      ]),
    );
    for (const { id } of map.visitors) await send("colony.deliver", { visitor: id });
    for (const { id } of map.battle.goblins ?? []) await send("colony.strike", { goblin: id });
    await send("chat.say", { text: "Good morning!" });
  },
  async quarry({ send, pick, below, player }) {
    const map = await send("quarry.enter");
    if (!map) return;
    const { golem } = await send("quarry.mine", { rock: String(below(12)) });
    if (golem) await send("quarry.mount", { golem, pedestal: 1 + below(4), swap: true });
    const { doormat } = map.bases.find(({ owner }) => owner?.id === player.id);
    await send("quarry.move", { x: doormat.x + 1, y: doormat.y + 1 });
    await send("quarry.steal", { base: pick(map.bases).base, pedestal: 1 + below(4) });
  },
  async golems({ send, pick, wallet }) {
    const golems = await wallet();
    if (golems.length > 1) await send("breed.start", { a: pick(golems), b: pick(golems) });
    if (golems.length > 8) await send("golem.dissolve", { golems: golems.slice(8) });
  },
  async market({ send, pick, below, wallet }) {
    const golem = pick(await wallet());
    if (golem) await send("market.list", { golem, price: 5000 + below(5000) });
    const { listings = [] } = await send("market.browse");
    if (listings.length > 0) await send(pick(["market.buy", "market.cancel"]), { listing: pick(listings).id });
  },
  async enchanting({ send, give, boss, player }) {
    const { uids } = await give({ item: "iron_sword" });
    await give({ item: "955", count: 6 });
    await send("gear.equip", { item: uids[0] });
    let result = { level: 0 };
    for (let i = 0; i < 6 && result; i++)
      result = await send("enchant.attempt", { item: uids[0], scroll: "955", level: result.level });
    const { gear } = await boss.call("player.show", { player: player.id });
    for (const { uid } of gear.slice(3)) await send("gear.discard", { item: uid });
  },
  async rewards({ send }) {
    const { quests = [] } = await send("quests.list");
    for (const { quest, period, claimable } of quests) if (claimable) await send("quests.claim", { quest, period });
    for (const { id } of (await send("mail.list")).letters ?? []) await send("mail.claim", { letter: id });
    await send("lottery.buy", { tickets: 1 });
  },
  async shop({ send }) {
    const { order } = await send("shop.buy", { product: "instant_hatch" });
    if (order) await send("shop.test_pay", { order });
  },
  async screens({ send, pick }) {
    await send("screen.open", { name: pick(SCREENS) });
    await send("screen.close", { name: pick(SCREENS) });
  },
};

export class Bots {
  /** How often each op has succeeded. */
  successes = {};
  bots = [];

  /** `server` has BOT_SETTINGS, and `boss` is a connected admin. */
  constructor(server, boss) {
    Object.assign(this, { server, boss });
  }

  static async signUp(server, count) {
    const bots = new Bots(server, await server.player("Boss"));
    await server.admin("role.grant", { player: "Boss", role: "admin" });
    await bots.enlist(await Promise.all(Array.from({ length: count }, (_, i) => server.player(`Bot ${i + 1}`))));
    return bots;
  }

  /** With a game minute after each round, on a server that has `--dev`. */
  async play(rounds) {
    for (let i = 0; i < rounds; i++) {
      await this.round();
      await this.boss.call("clock.advance", { seconds: 60 });
    }
  }

  /** Gives each a colony to share, and cash. */
  async enlist(players) {
    const admin = { admin: (op, args) => this.boss.call(op, args) };
    let colony, code;
    for (const [i, player] of players.entries()) {
      if (i % PER_COLONY === 0) {
        colony = await foundTown(admin, player, 6);
        await build(player, "tavern");
        ({ code } = await player.call("colony.invite"));
      } else await player.call("colony.join", { code });
      await this.boss.call("grant", { player: player.id, cash: 1e10 });
      this.bots.push({ player, colony, ...generator(i + 1) });
    }
  }

  /** Everyone runs one errand, at once. */
  round() {
    return Promise.all(this.bots.map((bot) => bot.pick(Object.values(ERRANDS))(this.#hands(bot))));
  }

  async reconnect(bot) {
    bot.player.socket.terminate();
    bot.player = await this.server.connect(bot.player.token);
  }

  #hands(bot) {
    bot.player.inbox.length = this.boss.inbox.length = 0;
    /** A refusal is fine and gives false. A fault is not. */
    const send = async (op, args) => {
      const { ok, result, error } = await bot.player.request(op, args);
      const isFault = !ok && /^(internal|script_|invalid_args|unknown_op|disconnected)/.test(error.code);
      assert.ok(!isFault, JSON.stringify({ op, args, error }));
      if (ok) this.successes[op] = (this.successes[op] ?? 0) + 1;
      return ok && result;
    };
    const wallet = async () =>
      ((await send("golem.list")).golems ?? []).flatMap(({ uid, place }) => (place === "wallet" ? uid : []));
    const give = (what) => this.boss.call("grant", { player: bot.player.id, ...what });
    return { ...bot, boss: this.boss, send, wallet, give };
  }
}

/** What a player has that time alone does not change, by name. */
export async function belongings(server, names) {
  const all = {};
  for (const player of names) {
    const { id, items, gear, colonies, roles, golems, eggs } = await server.admin("player.show", { player });
    all[player] = { id, roles, items, gear, colonies, golemsAndEggs: golems.length + eggs.length };
  }
  return all;
}
