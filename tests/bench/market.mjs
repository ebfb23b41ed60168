// Measures a page of the market among 100,000 listings and among 1,000,000, on both back ends.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { generator } from "../support/chance.mjs";
import { join } from "../support/market.mjs";
import { Postgres } from "../support/postgres.mjs";
import { BUILD, Server } from "../support/server.mjs";

const SIZES = [100_000, 1_000_000];
const [PAGES, PAGE_SIZE] = [300, 50];
const FILL = path.join(BUILD, "fill-market");
const set = { "server.requests_per_second": 100000 };
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

const BACK_ENDS = {
  async embedded(t, size) {
    const server = await Server.start(t, { set });
    await server.stop();
    execFileSync(FILL, [size, server.path("data")]);
    await server.start();
    return server;
  },
  async PostgreSQL(t, size) {
    const database = await Postgres.start(t, { max_wal_size: "8GB" });
    const server = await join(t, database, "north", { set });
    const rows = path.join(database.folder, "rows");
    execFileSync("sh", ["-c", '"$0" "$1" > "$2"', FILL, size, rows]);
    await database.sql(`copy gristmill.rows from '${rows}'; checkpoint`);
    await database.sql("vacuum analyze");
    return server;
  },
};

const { below, pick } = generator(1);
const CHOICES = {
  species: ["stone", "sand", "magma", "tide", "verdant"],
  rarity: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  finish: ["rustic", "polished", "chrome", "prismatic", "flawless"],
};
const FILTERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => Object.keys(CHOICES).filter((_, i) => bits & (1 << i)));

/** Each page starts at a random price, and is asked of both sizes in turn. */
async function measure(players, names) {
  const times = players.map(() => []);
  for (let page = 0; page < PAGES; page++) {
    const filter = Object.fromEntries(names.map((name) => [name, pick(CHOICES[name])]));
    const after = String(below(700_000_000)).padStart(16, "0");
    for (const [i, player] of players.entries()) {
      const asked = performance.now();
      const { listings } = await player.call("market.browse", { ...filter, after, limit: PAGE_SIZE });
      times[i].push(performance.now() - asked);
      assert.equal(listings.length, PAGE_SIZE);
    }
  }
  const [small, large] = times.map(median);
  return { "100,000, ms": +small.toFixed(2), "1,000,000, ms": +large.toFixed(2), ratio: +(large / small).toFixed(2) };
}

for (const [backEnd, fill] of Object.entries(BACK_ENDS)) {
  const [hooks, servers, players, rows] = [[], [], [], []];
  try {
    for (const size of SIZES) servers.push(await fill({ after: (hook) => hooks.unshift(hook) }, size));
    for (const server of servers) players.push(await server.player("Ada"));
    for (const names of FILTERS) rows.push({ backEnd, filter: names.join(", "), ...(await measure(players, names)) });
    console.table(rows);
  } finally {
    for (const hook of hooks) await hook();
  }
}
