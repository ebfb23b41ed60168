// What one change costs with 1,000 players connected, and with 10,000, and how long it holds up a bystander.
import { mod } from "../support/server.mjs";
import { generate, pin, populated, ratios, ROUNDS, scoped, spread } from "./harness.mjs";

const SIZES = [1000, 10_000];
const BOARD = mod(
  "board",
  `local counts = gm.store("counts")
  local function raise(key) counts:set(key, (counts:get(key) or 0) + 1) end
  gm.command("board.announce", function() gm.announce("Hear ye!") end)
  gm.command("board.everyone", function() raise("all") end)
  gm.command("board.mine", function(player) raise(player.id) end)
  gm.command("board.read", {}, { only_reads = true }, function() return { count = counts:get("all") } end)
  gm.screen("board", function(player)
    return gm.ui.text((counts:get("all") or 0) .. " and " .. (counts:get(player.id) or 0))
  end)`,
);

await scoped(async (t) => {
  const set = {
    "scripts.time_per_second": "1s",
    "server.max_players": SIZES[1] + 1,
    "server.requests_per_second": 2000,
  };
  const { server, accounts } = await populated(t, SIZES[1] + 1, { files: BOARD, set });
  const bystander = accounts.pop();
  const [few, many] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [size, rounds] of [
      [SIZES[0], few],
      [SIZES[1], many],
    ]) {
      await server.restart();
      pin(server.pid);
      const plan = { url: server.url, pid: server.pid, players: accounts.slice(0, size), bystander };
      rounds.push(await generate("listeners", plan));
    }
  }
  const row = (name) => {
    const [small, large] = [few, many].map((rounds) => rounds.map((figures) => figures.costs[name]));
    return [`${name}, processor ms`, { "1,000": spread(small), "10,000": spread(large), ratio: ratios(large, small) }];
  };
  console.table(Object.fromEntries(Object.keys(few[0].costs).map(row)));
  const [usual, during] = ["usual", "during"].map((when) => many.map(({ waits }) => waits[when]));
  console.table({
    "a bystander's read at p99 among 10,000, ms": spread(usual),
    "while everyone's screen is changed again and again": spread(during),
    ratio: ratios(during, usual),
  });
});
