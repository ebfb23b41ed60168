import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { mod, Server } from "../support/server.mjs";

const MISTAKES = {
  nan: ['player:give("cash", 0 / 0)', /NaN/],
  infinity: ['store:set("k", { math.huge })', /infinity/],
  negative: ['player:spend("cash", -5)', /amount must be a whole number from 0 .*not -5/],
  fraction: ['player:give("cash", 0.5)', /not 0.5/],
  too_large: ['player:give("cash", 2^63)', /numbers go up to 2\^53 - 1/],
  as_text: ['player:give("cash", "10")', /not "10"/],
  item: ['player:give("cahs", 1)', /did you mean "cash"/],
  dot: ['player.give("cash", 1)', /with a colon/],
  forged: ['player.id = "nobody" player:give("cash", 1)', /has been altered/],
  extra: ["gm.now(1)", /takes 0 arguments/],
  cycle: ['local it = {} it.me = it store:set("k", it)', /holds itself/],
  deep: ['local it = {} for _ = 1, 100 do it = { it } end gm.emit("e", it)', /nested more than 48 deep/],
  deep_record: ['local it = {} for _ = 1, 40 do it = { it } end store:set("k", it)', /nest at most 29 deep/],
  doubling: ['local it = {} for _ = 1, 40 do it = { it, it } end gm.emit("e", it)', /more than 20000 values/],
  long: ['store:set("k", ("x"):rep(300000))', /more than 288 KiB/],
  long_key: ['store:get(("k"):rep(600))', /at most 300 bytes/],
  bad_text: ['gm.announce("caf\\233")', /not UTF-8 text \(byte 4/],
  bad_key: ['gm.emit("e", { ["\\0"] = 1 })', /not UTF-8/],
  gaps: ['store:set("k", { 1, nil, 3 })', /gaps/],
  mixed: ['store:set("k", { 1, a = 2 })', /mixes list items with named fields/],
  closure: ['store:set("k", print)', /value must be data, not a function/],
  returned: ["return { f = print }", /cannot return a function/],
  pending: ['local _, why = pcall(gm.refuse, "no") why.code = "pending" error(why)', /cannot have the code "pending"/],
  heavy_text: ['player:mail({ subject = { ["$t"] = ("x"):rep(5000) } })', /subject must be text/],
  raised: ["error({ 1 })", /raised a list as an error/],
  joined: ['local _ = ("%s!"):format(gm.item_name("wood"))', /cannot be joined into a string/],
  late: ['gm.on("x", print)', /call it at the top of a file/],
  core_event: ['gm.emit("player.joined")', /only the server itself emits/],
  text_key: ['gm.t("missing")', /has no text "missing"/],
  widget: ['gm.ui.button({ lable = "x" })', /did you mean "label"/],
  writes: ['for i = 1, 30 do store:set(i, ("x"):rep(200000)) end', /at most 4 MiB/],
  messages: ['for _ = 1, 1000 do player:toast(("x"):rep(500)) end', /at most 256 KiB of messages/],
};

test("whatever cannot cross into the server is a mistake on the modder's own line", async (t) => {
  const { files, placeOf } = commands(
    Object.fromEntries(Object.entries(MISTAKES).map(([name, [body]]) => [name, body])),
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  for (const [name, [, pattern]] of Object.entries(MISTAKES)) {
    const { code, message } = await ada.refused(`t.${name}`);
    assert.ok(code === "script_error" && message.startsWith(`${placeOf(name)}: `), `${name}: ${message}`);
    assert.match(message, pattern);
  }
});

test("arguments of every type are checked, given defaults, and reach the handler as Lua values", async (t) => {
  const source = `gm.command("echo", {
    count = gm.integer(0, 5), share = gm.number(-1, 1, { default = 0.5 }), title = gm.text(5), note = gm.paragraph(nil, { optional = true }),
    on = gm.boolean({ default = false }), wait = gm.duration(), size = gm.choice({ "s", "l" }), item = gm.item_id({ optional = true }),
    lines = gm.list(gm.record({ id = gm.id(), extras = gm.map(gm.integer()) }), 2),
  }, function(_, args) args.count = args.count .. "" return args end)`;
  const server = await Server.start(t, { files: mod("echo", source) });
  const ada = await server.player("Ada");
  const good = {
    count: 0,
    item: "wood",
    title: "ação!",
    wait: "1m30s",
    size: "l",
    lines: [{ id: "a", extras: { b: 9007199254740991 } }],
  };
  assert.deepEqual(await ada.call("echo", good), { ...good, count: "0", share: 0.5, on: false, wait: 90 });
  for (const [change, start] of [
    [{ count: -1 }, "count must"],
    [{ title: "longer" }, "title must"],
    [{ size: "m" }, 'size must be one of "s", "l"'],
    [{ item: "wod" }, 'item "wod" does not exist; did you mean "wood"?'],
    [{ wait: "soon" }, "wait must"],
    [{ lines: [{ id: "a b", extras: {} }] }, "lines[1].id must"],
    [{ lines: [{ id: "a", extras: { b: "1" } }] }, "lines[1].extras.b must"],
  ]) {
    const { message } = await ada.refused("echo", { ...good, ...change });
    assert.ok(message.startsWith(start), message);
  }
});

test("chance stays in its range, and follows its weights", async (t) => {
  const { files } = commands({
    draw: `local seen = {} for _ = 1, 300 do
      for _, drawn in ipairs({ gm.random(2), gm.random(-1, 0), gm.pick({ often = 9, never = 0, seldom = 1 }), math.floor(gm.random()) }) do
        seen[tostring(drawn)] = (seen[tostring(drawn)] or 0) + 1
      end end return seen`,
  });
  const server = await Server.start(t, { files });
  const seen = await (await server.player("Ada")).call("t.draw");
  assert.deepEqual(Object.keys(seen).sort(), ["-1", "0", "1", "2", "often", "seldom"]);
  assert.ok(seen.often > 2 * seen.seldom);
});
