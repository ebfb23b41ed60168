import assert from "node:assert/strict";
import { test } from "node:test";
import { commands } from "../support/scripts.mjs";
import { IMPATIENT, mod, Server } from "../support/server.mjs";
import { walkInColony } from "../support/walk.mjs";

async function start(t, files, set) {
  const server = await Server.start(t, { files, set });
  const ada = await server.player("Ada");
  await server.admin("grant", { player: "Ada", cash: 500 });
  return { server, ada, cash: async () => (await server.admin("player.show", { player: "Ada" })).cash };
}

test("a handler that does everything and then fails has done nothing", async (t) => {
  const { files, placeOf } = commands(
    {
      fail: `player:spend("cash", 100) gm.announce("spent") store:set("k", 1) gm.emit("spent") later:after(0, nil, "k")
        player:mail({ subject = "hi" }) player:colony():spend("wood", 5) player:room():place("well", { x = 27, y = 27 })
        player:move_to(1, 1) local nothing return nothing.field`,
      look: `return { k = store:get("k"), heard = store:get("heard"), due = later:due("k"), letters = #player:letters(),
        wood = player:colony():stock().wood, props = #player:room():props("well"), y = player:position().y }`,
    },
    `local later = gm.timer("later", function() store:set("heard", 1) end) gm.on("spent", function() store:set("heard", 1) end)
     gm.prop("well", { label = "Well" }, function() end)`,
  );
  const { server, ada, cash } = await start(t, files);
  await ada.call("colony.create", { name: "Oakvale" });
  await ada.event("avatars");
  await ada.event("actors");
  ada.inbox = [];
  assert.equal((await ada.refused("t.fail")).code, "script_error");
  assert.deepEqual(await ada.call("t.look"), { letters: 0, wood: 30, props: 0, y: 34 });
  assert.deepEqual(
    ada.inbox.map(({ event }) => event).filter((event) => event !== "avatars"),
    ["script.error"],
  );
  assert.equal(await cash(), 500);
  await server.logged(new RegExp(`mod t: t.fail failed and was undone: ${placeOf("fail")}: attempt to index`));
});

test("a refusal can be caught, and leaves no half of what was refused", async (t) => {
  const { files } = commands({
    try: `local ok, why = pcall(player.mail, player, { subject = "x", items = { cash = 1, nothing = 1 } })
      local _, short = pcall(player.spend, player, "cash", 501) player:spend("cash", 1)
      return { ok, #player:letters(), short.code, short.details.have }`,
    refuse: 'player:spend("cash", 1) gm.refuse("sold_out", "All {gone}.")',
  });
  const { ada, cash } = await start(t, files);
  assert.deepEqual(await ada.call("t.try"), [false, 0, "not_enough", 500]);
  assert.deepEqual(await ada.refused("t.refuse"), { code: "sold_out", message: "All {gone}." });
  assert.equal(await cash(), 499);
});

test("a listener that fails undoes only its own work", async (t) => {
  const listener = (amount, after) =>
    `gm.on("lottery.bought", function(event) gm.player(event.name):give("cash", ${amount}) ${after} end)`;
  const files = {
    ...mod("a", listener(1, 'error("oops")')),
    ...mod("b", listener(2, "while true do end")),
    ...mod("c", listener(4, 'string.find(("a"):rep(200), ("a*"):rep(12) .. "b")')),
    ...mod("d", listener(8, "")),
  };
  const { server, ada, cash } = await start(t, files, IMPATIENT);
  assert.deepEqual(await ada.call("lottery.buy", { tickets: 1 }), { sold: 1 });
  assert.equal(await cash(), 408);
  assert.equal((await server.admin("server.status")).faults.length, 3);
});

test("events that cause events come to an end", async (t) => {
  const { files } = commands(
    { chain: 'gm.emit("chain")', fan: 'gm.emit("fan")', count: 'return { store:get("chain"), store:get("fan") }' },
    `gm.on("chain", function() store:add("chain", 1) pcall(gm.emit, "chain") end)
     gm.on("fan", function() store:add("fan", 1) for _ = 1, 9 do pcall(gm.emit, "fan") end end)`,
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  await ada.call("t.chain");
  await ada.call("t.fan");
  assert.deepEqual(await ada.call("t.count"), [8, 256]);
});

test("a hook can charge for or forbid any command, and one that fails forbids it", async (t) => {
  const source = `gm.before("colony.create", function(player, args)
    player:spend("cash", 100)
    if args.name == "Rude" then gm.refuse("rude", "Choose another name.") end
    if args.name == "Bug" then error("oops") end
    return args.name ~= "Quiet"
  end)`;
  const { server, ada, cash } = await start(t, mod("toll", source));
  for (const [name, code] of [
    ["Rude", "rude"],
    ["Bug", "script_error"],
    ["Quiet", "not_allowed"],
  ]) {
    assert.equal((await ada.refused("colony.create", { name })).code, code);
  }
  await ada.call("colony.create", { name: "Oakvale" });
  assert.deepEqual([await cash(), (await ada.call("colony.list")).colonies.length], [400, 1]);

  server.write(mod("toll", source.replace("colony.create", "colony.craete")));
  assert.match(
    (await server.run("admin", "reload")).stderr,
    /init.lua:2: there is no command "colony.craete"; did you mean/,
  );
});

test("a command with a role is for that role, admins and the console, in chat too", async (t) => {
  const source = `gm.command("warn", { who = gm.text(), days = gm.integer(1, 9), why = gm.text(nil, { optional = true }) },
    { role = "moderator", chat = "/warn who days why", doc = "Warns." },
    function(player, args) args.by = player and player.name return args end)`;
  const { server, ada } = await start(t, mod("warn", source));
  const say = (text) => ada.request("chat.say", { text });
  const listed = async () => (await ada.call("catalog.show")).chat_commands.map(({ usage }) => usage);
  assert.deepEqual([(await say("/warn Bram 1")).error.code, await listed()], ["forbidden", ["/help"]]);
  assert.deepEqual(await server.admin("warn", { who: "Bram", days: 1 }), { who: "Bram", days: 1 });

  await server.admin("role.grant", { player: "Ada", role: "moderator" });
  assert.deepEqual((await say('/warn "Big Bram"  2 said "hi" twice ')).result, {
    by: "Ada",
    who: "Big Bram",
    days: 2,
    why: 'said "hi" twice',
  });
  const { message, details } = (await say("/warn Bram soon")).error;
  assert.match(message, /^\/warn <who> <days> \[why\]: days must be/);
  assert.deepEqual(details, { field: "days", problem: "not_whole", usage: "/warn <who> <days> [why]" });
  assert.equal((await say("/")).error.code, "unknown_command");
  await say("/help");
  assert.equal((await ada.events("chat")).at(-1).text, "/warn <who> <days> [why]: Warns.");
  await server.admin("role.take", { player: "Ada", role: "moderator" });
  assert.equal((await say("/warn Bram 1")).error.code, "forbidden");
});

test("what is over an item's limit waits in the mailbox", async (t) => {
  const { files } = commands(
    { give: 'player:give("gem", 5)', pay: 'player:pay(gm.player("Bram"), "gem", 3)' },
    'gm.item("gem", { name = "Gem", limit = 3 })',
  );
  const { server, ada } = await start(t, files);
  await (await server.player("Bram")).call("t.give");
  await ada.call("t.give");
  await ada.call("t.pay");
  await ada.call("mail.claim", { letter: "overflow" });
  const [mine, his] = await Promise.all(["Ada", "Bram"].map((player) => server.admin("player.show", { player })));
  assert.deepEqual([mine.items, mine.mail, his.items, his.mail[0].items], [{ gem: 2 }, [], { gem: 3 }, { gem: 5 }]);
  assert.equal((await server.run("audit")).code, 0);
});

test("a mod reads the world, and places things that are used from within reach", async (t) => {
  const { files } = commands(
    {
      place: 'return player:room():place("well", { x = 31, y = 31, within = 9 })',
      tiles:
        "local room = player:room() return { room:tile(31, 31), room:tile(26, 26), room:tile(64, 0) == nil, room:players()[1] == player }",
      banish: "player:move_to(1, 1)",
      clear: 'local room = player:room() return room:remove(room:props("well")[1].id)',
    },
    'gm.prop("well", { label = "Well", size = 2 }, function(player, prop) return { player.name, prop.kind } end)',
  );
  const { ada } = await start(t, files);
  await ada.call("colony.create", { name: "Oakvale" });
  assert.deepEqual(await ada.call("t.tiles"), [{ free: false, building: "mill" }, { free: true }, true, true]);
  const { id, x, y } = await ada.call("t.place");
  assert.equal((await ada.refused("colony.place_building", { kind: "house", x, y })).code, "blocked");
  await walkInColony(ada, { x, y });
  assert.deepEqual(await ada.call("prop.use", { prop: id }), ["Ada", "well"]);

  const { epoch } = await ada.event("avatar.placed");
  await ada.call("t.banish");
  ada.send("colony.move", { x, y, epoch });
  assert.equal((await ada.refused("prop.use", { prop: id })).code, "too_far");
  assert.deepEqual(await ada.events("avatar.placed"), [{ x: 1, y: 1, epoch: epoch + 1 }]);
  assert.equal(await ada.call("t.clear"), true);
  const { props } = (await ada.events("props")).at(-1);
  assert.ok(props.every(({ kind }) => kind !== "well"));
});
