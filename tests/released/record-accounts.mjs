// Records a store with what today's server would not write: names that look alike, a name that is another's id, and an
// account whose deletion left its name about. GRISTMILL_BUILD and the scripts must be those of a release of format 1.
import fs from "node:fs";
import zlib from "node:zlib";
import { scoped } from "../bench/harness.mjs";
import { BOT_SETTINGS } from "../support/bots.mjs";
import { leave, leaveFootprints } from "../support/footprints.mjs";
import { Server } from "../support/server.mjs";

await scoped(async (t) => {
  const server = await Server.start(t, { set: BOT_SETTINGS });
  const { player } = await leaveFootprints(server);
  await leave(server, player);
  await server.signUp("Bill");
  await server.signUp("BiII");
  await server.signUp((await server.player("Ada")).id);
  await server.stop();
  await server.run("backup", "store");
  const bytes = zlib.brotliCompressSync(fs.readFileSync(server.path("store")));
  fs.writeFileSync(new URL("accounts-1.backup.br", import.meta.url), bytes, { flag: "wx" });
});
