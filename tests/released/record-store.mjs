// Records a small, well-played store in the current format. Run it once for each new format, and commit what it writes.
import fs from "node:fs";
import zlib from "node:zlib";
import { scoped } from "../bench/harness.mjs";
import { belongings, BOT_SETTINGS, Bots } from "../support/bots.mjs";
import { Server } from "../support/server.mjs";

await scoped(async (t) => {
  const server = await Server.start(t, { set: BOT_SETTINGS });
  const bots = await Bots.signUp(server, 5);
  await bots.play(60);
  await server.admin("player.mute", { player: "Bot 1" });
  await server.admin("invite.create");
  await server.admin("vip.grant", { player: "Bot 2", tier: "gold", duration: "3650d" });
  const players = await belongings(
    server,
    bots.bots.map(({ player }) => player.name),
  );
  await server.stop();
  await server.run("backup", "store");
  const { format, books } = JSON.parse((await server.run("verify", "store", "--json")).stdout);
  const write = (ending, bytes) =>
    fs.writeFileSync(new URL(`store-${format}.${ending}`, import.meta.url), bytes, { flag: "wx" });
  write("backup.br", zlib.brotliCompressSync(fs.readFileSync(server.path("store"))));
  write("json", `${JSON.stringify({ books, players })}\n`);
});
