// Whatever players and the server do, each golem is in exactly one place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generator } from "../support/chance.mjs";
import { Server } from "../support/server.mjs";

const NAMES = ["Ada", "Bram", "Cleo"];
const CAP = 9;
const STEPS = 700;
const SETTINGS = {
  "golem.cap": CAP,
  "golem.drops.chance": 1,
  // The same for every rarity, so that the server's own luck steers nothing.
  "golem.breeding.longest": 60,
  "quarry.bare_damage": 1000,
  "quarry.reach": 100,
  "quarry.walk_speed": 1000,
  "quarry.theft.speed": 1000,
  "quarry.theft.tag_reach": 100,
  "quarry.theft.protection": 0,
  "quarry.theft.lock": 5,
  "server.requests_per_second": 100000,
};

class Game {
  /** Every golem that should exist, and the eggs that will add to them. */
  alive = new Set();
  laid = 0;
  hatched = 0;
  successes = {};
  players = [];

  constructor(server, chance) {
    Object.assign(this, { server, chance });
  }

  async begin() {
    this.boss = await this.server.player("Boss");
    await this.server.admin("role.grant", { player: "Boss", role: "admin" });
    for (const name of NAMES) {
      this.players.push(await this.server.player(name));
      await this.boss.call("grant", { player: name, cash: 1e12 });
      await this.players.at(-1).call("quarry.enter");
    }
  }

  count(what) {
    this.successes[what] = (this.successes[what] ?? 0) + 1;
  }

  /** A refusal is fine, and a fault is not. */
  async attempt(player, op, args) {
    const { ok, result, error } = await player.request(op, args);
    assert.ok(ok || !/^(internal|script_|invalid_args|busy)/.test(error.code), JSON.stringify({ op, args, error }));
    if (ok) this.count(op);
    return ok && result;
  }

  async reconnect(index) {
    this.players[index] = await this.server.connect(this.players[index].token);
    await this.players[index].call("quarry.enter");
  }

  async restart(how) {
    await this.server[how]();
    await this.server.start();
    this.boss = await this.server.connect(this.boss.token);
    for (const index of NAMES.keys()) await this.reconnect(index);
    this.count(how);
    const { golems } = await this.look();
    assert.ok(golems.every(({ place }) => place === "wallet" || place === "mounted"));
  }

  /** Timers run between requests, so it looks until it has seen the same twice. */
  async look() {
    const once = async () => ({
      holdings: await Promise.all(NAMES.map((player) => this.boss.call("player.show", { player }))),
      map: await this.players[0].call("quarry.show"),
    });
    const gist = ({ holdings, map }) => JSON.stringify([holdings.map(({ golems }) => golems), map.thefts, map.bases]);
    let [before, seen] = [await once(), await once()];
    while (gist(before) !== gist(seen)) [before, seen] = [seen, await once()];
    const golems = seen.holdings.flatMap(({ golems }, index) =>
      golems.map((golem) => ({ ...golem, owner: this.players[index].id })),
    );
    // Uids differ from run to run, so choices go by age.
    return { ...seen, golems: golems.sort((a, b) => a.created_at - b.created_at) };
  }

  check({ holdings, map, golems }) {
    for (const { uid, origin } of golems) {
      if (origin !== "breed" || this.alive.has(uid)) continue;
      this.alive.add(uid);
      this.hatched++;
    }
    assert.deepEqual(golems.map(({ uid }) => uid).sort(), [...this.alive].sort());
    assert.equal(this.hatched + holdings.flatMap(({ eggs }) => eggs).length, this.laid);

    const standing = map.bases.flatMap(({ owner, pedestals }) =>
      pedestals.flatMap(({ pedestal, golem }) =>
        golem ? `${golem.uid} ${owner.id} ${pedestal} ${golem.stolen ? "stolen_out" : "mounted"}` : [],
      ),
    );
    const recorded = golems.flatMap(({ uid, owner, pedestal, place }) =>
      pedestal ? `${uid} ${owner} ${pedestal} ${place}` : [],
    );
    assert.deepEqual(standing.sort(), recorded.sort());

    const carries = map.thefts.filter(({ carrying }) => carrying);
    const victims = golems.filter(({ place }) => place === "stolen_out");
    assert.deepEqual(carries.map(({ owner }) => owner).sort(), victims.map(({ owner }) => owner).sort());
    for (const [index, { golems: held, eggs }] of holdings.entries()) {
      const loot = carries.filter(({ thief }) => thief === this.players[index].id).length;
      assert.ok(held.length + eggs.length + loot <= CAP);
      assert.ok(held.filter(({ place }) => place === "carrying").length + loot <= 1);
    }
  }

  /** Each is `[weight, action]`. They often name a golem that is in the wrong place. */
  actions({ map, golems }) {
    const { below, pick } = this.chance;
    const index = below(NAMES.length);
    const player = this.players[index];
    const own = () => pick(golems.filter(({ owner }) => owner === player.id))?.uid ?? "none";
    const theft = pick(map.thefts.filter(({ carrying }) => carrying));
    const byId = (id) => this.players.find((each) => each.id === id) ?? player;
    const send = (op, args) => this.attempt(player, op, args);
    const wait = (seconds) => this.boss.call("clock.advance", { seconds });

    const mine = async () => {
      const { golem } = await send("quarry.mine", { rock: String(below(12)) });
      if (golem) this.alive.add(golem);
    };
    const dissolve = async () => {
      const golem = own();
      if (await send("golem.dissolve", { golems: [golem] })) this.alive.delete(golem);
    };
    const breed = async () => (await send("breed.start", { a: own(), b: own() })) && this.laid++;
    const steal = async () => {
      const { base, pedestals } = pick(map.bases.filter(({ owner }) => owner && owner.id !== player.id));
      const { pedestal } = pick(pedestals.filter(({ golem }) => golem)) ?? pedestals[0];
      if (await send("quarry.steal", { base, pedestal })) await wait(pick([1, 3, 3]));
    };
    const runHome = async () => {
      const thief = byId(theft?.thief);
      const { doormat } = map.bases.find(({ owner }) => owner.id === thief.id);
      await thief.call("quarry.move", { x: doormat.x + 1, y: doormat.y + 1 });
      if (theft) this.count("theft");
    };
    const drop = async () => {
      const thief = byId(theft?.thief);
      thief.socket.terminate();
      await this.reconnect(this.players.indexOf(thief));
      this.count("disconnect");
    };
    return [
      [12, mine],
      [16, () => send("quarry.mount", { golem: own(), pedestal: 1 + below(4), swap: !below(2) })],
      [3, () => send("quarry.carry", { golem: own() })],
      [8, () => send("golem.stow", { golem: own() })],
      [16, dissolve],
      [8, breed],
      [20, steal],
      [6, runHome],
      [5, () => this.attempt(byId(theft?.owner), "quarry.tag", { thief: theft?.thief ?? player.id })],
      [1, () => send("quarry.lock")],
      [4, () => wait(pick([2, 20, 61]))],
      [3, drop],
      [1, () => this.restart("kill")],
      [1, () => this.restart("stop")],
    ];
  }
}

for (const seed of [1, 2]) {
  test(`random mounts, thefts, tags, breeds, dissolves, disconnects and restarts, from seed ${seed}`, async (t) => {
    const game = new Game(await Server.start(t, { set: SETTINGS }), generator(seed));
    await game.begin();
    for (let step = 1; step <= STEPS; step++) {
      const seen = await game.look();
      game.check(seen);
      if (step % 50 === 0) assert.deepEqual(JSON.parse((await game.server.run("audit", "--json")).stdout).problems, []);
      await game.chance.pick(game.actions(seen).flatMap(([weight, action]) => Array(weight).fill(action)))();
    }
    t.diagnostic(JSON.stringify(game.successes));
    const needed = [
      "quarry.mount",
      "theft",
      "quarry.tag",
      "breed.start",
      "golem.dissolve",
      "disconnect",
      "kill",
      "stop",
    ];
    assert.deepEqual(
      needed.filter((what) => !game.successes[what]),
      [],
    );
    assert.doesNotMatch(game.server.log, / error /);
  });
}
