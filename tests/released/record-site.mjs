// Records a site as an admin would have it: made by `init`, with files of their own, and well played. Run it on a release,
// with that release's store format as its argument, and commit what it writes.
import fs from "node:fs";
import zlib from "node:zlib";
import { scoped } from "../bench/harness.mjs";
import { belongings, BOT_SETTINGS, Bots } from "../support/bots.mjs";
import { mod, Server } from "../support/server.mjs";

const GUESTBOOK = mod(
  "guestbook",
  `local ui, signatures = gm.ui, gm.store("signatures")
gm.command("guestbook.sign", function(player)
  signatures:of(player):add("count", 1)
end)
gm.screen("guestbook", { menu = { label = "Guestbook" } }, function(player)
  return ui.panel({
    title = "Guestbook",
    ui.text("Signed " .. (signatures:of(player):get("count") or 0) .. " times"),
    ui.button({ label = "Sign", command = "guestbook.sign" }),
  })
end)`,
);

await scoped(async (t) => {
  const parent = new Server(t, { files: { config: null, scripts: null } });
  await parent.run("init", "site");
  const server = new Server(t, { folder: parent.path("site"), set: { ...BOT_SETTINGS, "scripts.call_budget": "5s" } });
  server.write({
    ...GUESTBOOK,
    "config/overrides.lua": "return { colony = { walk_speed = 8 } }\n",
    "config/market.lua": `${server.read("config/market.lua")}-- Ours.\n`,
    "scripts/lottery/init.lua": `${server.read("scripts/lottery/init.lua")}-- Ours.\n`,
  });
  await server.start();
  const bots = await Bots.signUp(server, 5);
  await bots.play(60);
  const [first] = bots.bots;
  for (let time = 0; time < 3; time++) await first.player.call("guestbook.sign");
  await first.player.call("screen.open", { name: "guestbook" });
  await server.admin("grant", { player: "Bot 1", item: "iron_sword", level: 7 });
  await server.admin("vip.grant", { player: "Bot 1", tier: "gold", duration: "3650d" });
  await server.admin("player.mute", { player: "Bot 2" });
  await server.admin("player.ban", { player: "Bot 5", reason: "Spam" });
  const players = await belongings(
    server,
    bots.bots.map(({ player }) => player.name),
  );
  await server.stop();
  await server.run("backup", "site");
  const write = (ending, bytes) =>
    fs.writeFileSync(new URL(`site-${process.argv[2]}.${ending}`, import.meta.url), bytes, { flag: "wx" });
  write("backup.br", zlib.brotliCompressSync(fs.readFileSync(server.path("site"))));
  write("json", `${JSON.stringify({ players })}\n`);
});
