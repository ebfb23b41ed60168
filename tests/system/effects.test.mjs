import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";

const FAIR = {
  ...mod(
    "fair",
    `local fair = gm.place("fair", {
      map = { "S." },
      tiles = { S = { spawn = true }, ["."] = { figures = { { look = "node.tree" }, { look = "node.rock" } }, scatter = 0.5 } },
    })
    gm.command("fair.enter", {}, function(player) player:enter(fair:open()) end)
    gm.command("fair.win", {}, function(player)
      local room, at = player:room(), { x = 1.5, y = 0.5 }
      room:reveal(at, { figure = { look = "node.tree" }, text = gm.t("won"), to = player, rank = 3 })
      room:toss(at, "cash", player)
      player:shake(0.2)
      room:burst(at, { style = "confetti" })
    end)`,
  ),
  "scripts/fair/locales/en.lua": `return { won = "A tree!" }`,
};

test("a prize is shown to the room, and only the winner's camera shakes", async (t) => {
  const server = await Server.start(t, { files: FAIR });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  for (const player of [ada, bram]) await player.call("fair.enter");
  const { legend } = await bram.event("place.map");
  assert.deepEqual(legend.find(({ scatter }) => scatter).figures, [{ look: "node.tree" }, { look: "node.rock" }]);

  await ada.call("fair.win");
  const at = { x: 1.5, y: 0.5 };
  const shown = [
    { type: "reveal", ...at, figure: { look: "node.tree" }, text: "A tree!", to: ada.id, rank: 3 },
    { type: "toss", ...at, item: "cash", to: ada.id },
    { type: "burst", ...at, style: "confetti" },
  ];
  for (const effect of shown) assert.deepEqual(await bram.event("effect"), effect);
  assert.deepEqual(await ada.event("effect", ({ type }) => type === "shake"), { type: "shake", strength: 0.2 });
});
