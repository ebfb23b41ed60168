import assert from "node:assert/strict";
import { test } from "node:test";
import { textsOf } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const kennel = (word) =>
  mod(
    "kennel",
    `local said = gm.store("said")
gm.item("bone", { name = "Bone" })
local bark = gm.timer("kennel.bark", function() said:set("last", "${word}") end)
gm.command("kennel.wait", function(player) player:give("bone", 2) bark:after("1h") end)
gm.command("kennel.word", function() said:add("asked", 1) return { word = "${word}", asked = said:get("asked") } end)
gm.screen("kennel", function() return gm.ui.text("${word} after " .. (said:get("last") or "nothing")) end)`,
  );
const BROKEN = { "scripts/kennel/init.lua": "local gm = 1\nif gm then\n  gm = = 2\nend" };

const shows = (player, text) => player.event("screen", ({ view }) => view && textsOf(view).includes(text));

test("a saved file is in force with nobody disconnected, and screens and timers carry on", async (t) => {
  const server = await Server.start(t, { files: kennel("woof"), watch: true });
  const ada = await server.player("Ada");
  await ada.call("screen.open", { name: "kennel" });
  await ada.call("kennel.wait");
  server.write(kennel("yap"));
  await shows(ada, "yap after nothing");
  await ada.event("catalog.changed");
  await server.admin("clock.advance", { seconds: "1h" });
  await shows(ada, "yap after yap");
});

test("a bad save names file and line and changes nothing at all, until it is mended", async (t) => {
  const server = await Server.start(t, { files: kennel("woof"), watch: true });
  const ada = await server.player("Ada");
  const { version } = await server.admin("server.status");
  server.write({ ...BROKEN, ...mod("early", 'gm.command("early", function() end)') });
  assert.match((await ada.event("script.error")).message, /^scripts\/kennel\/init.lua:3: /);
  assert.equal((await server.run("admin", "reload")).code, 1);
  assert.equal((await ada.call("kennel.word")).word, "woof");
  assert.equal((await ada.refused("early")).code, "unknown_op");
  assert.equal((await server.admin("server.status")).version, version);

  server.write({ "config/server.lua": 'return { id = "renamed" }' });
  await ada.event("catalog.changed");
  assert.equal((await ada.refused("early")).code, "unknown_op");
  server.write(kennel("yap"));
  await until(async () => (await ada.request("early")).ok, "the mended scripts");
});

test("a mod that goes and comes back has lost nothing", async (t) => {
  const server = await Server.start(t, { files: kennel("woof") });
  const ada = await server.player("Ada");
  await ada.call("screen.open", { name: "kennel" });
  await ada.call("kennel.wait");
  server.write({ "scripts/kennel": null });
  const { warnings } = await server.admin("reload");
  assert.match(warnings.join("\n"), /item "bone", so the 2 that players own.*\n.*timer "kennel.bark", so 1 of them/);
  assert.equal((await ada.refused("kennel.word")).code, "unknown_op");
  await ada.event("screen", ({ error }) => error?.code === "unknown_screen");
  await server.admin("clock.advance", { seconds: "2h" });

  server.write(kennel("yap"));
  await server.admin("reload");
  await shows(ada, "yap after yap");
  assert.deepEqual((await server.admin("player.show", { player: "Ada" })).items, { bone: 2 });
});

test("a restart on broken files runs the last accepted ones, and says so", async (t) => {
  const server = await Server.start(t, { files: kennel("woof") });
  const token = await server.signUp("Ada");
  for (const [files, what] of [
    [BROKEN, "scripts until"],
    [{ "config/colony.lua": "return {" }, "scripts and config until"],
  ]) {
    server.write(files);
    await server.restart();
    assert.equal((await (await server.connect(token)).call("kennel.word")).word, "woof");
    assert.ok(server.log.includes(`running on the last accepted ${what}`), server.log);
  }
  assert.match(
    (await server.admin("server.status")).problems.join(),
    /config\/colony.lua:1: .*scripts\/kennel\/init.lua:3: /,
  );
  await assert.rejects(Server.start(t, { files: { ...kennel("woof"), ...BROKEN } }), /init.lua:3: .*\ncannot start/);
});

const RELOADS = 21;
const LEAK_BYTES = 64;
/** With its entry, the planted leak adds 137 bytes, and chance adds or takes 140. A window that held one side of that would skew the median. */
const SMALL_STEP_BYTES = 400;

test("reloads under load drop no connection, lose no command and leak nothing", async (t) => {
  const server = await Server.start(t, {
    program: "gristmill-saboteur",
    files: kennel(0),
    // Batches on their way to the backup would swing the heap by megabytes.
    set: { "server.requests_per_second": 100000, "backup.every": 0 },
  });
  const [admin, ...players] = await Promise.all(["Root", "Ada", "Bram", "Cleo"].map((name) => server.player(name)));
  await server.admin("role.grant", { player: "Root", role: "admin" });
  for (const player of players) await player.call("screen.open", { name: "kennel" });
  let [asked, round] = [0, 100];

  async function reloadUnderLoad() {
    let reloading = true;
    const load = players.map(async (player) => {
      for (; reloading; asked++, player.inbox = []) await player.call("kennel.word");
    });
    server.write(kennel(++round));
    await admin.call("reload");
    reloading = false;
    await Promise.all(load);
    assert.deepEqual(await admin.call("kennel.word"), { word: `${round}`, asked: ++asked });
  }

  /** The least of a few tries, since output may still be on its way. */
  async function heapBytes() {
    let least = Infinity;
    for (let i = 0; i < 5; i++) least = Math.min(least, (await admin.call("fault.heap")).bytes);
    return least;
  }

  /**
   * Now and then a buffer grows, or a message is caught in passing, but a leak adds to every reload. So this is the median
   * of the small steps, and only where there are hardly any, of them all.
   */
  async function growthPerReload() {
    const steps = [];
    for (let i = 0, before = await heapBytes(); i < RELOADS; i++) {
      await reloadUnderLoad();
      steps.push((await heapBytes()) - before);
      before += steps.at(-1);
    }
    const small = steps.filter((step) => Math.abs(step) < SMALL_STEP_BYTES);
    const counted = small.length >= 3 ? small : steps;
    return counted.sort((a, b) => a - b)[counted.length >> 1];
  }

  for (let warming = 0; warming < 5; warming++) await reloadUnderLoad();
  const clean = await growthPerReload();
  await admin.call("fault.leak", { bytes: LEAK_BYTES });
  const leaking = await growthPerReload();
  t.diagnostic(`${asked} commands; the heap grows by ${clean} bytes a reload, and by ${leaking} with the planted leak`);
  assert.ok(clean < LEAK_BYTES / 2, `each reload leaks ${clean} bytes`);
  assert.ok(leaking >= LEAK_BYTES / 2, `the planted leak was missed: each reload seems to add ${leaking} bytes`);
  assert.ok(asked > 4 * RELOADS);
});
