import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { commands, textsOf } from "../support/scripts.mjs";
import { IMPATIENT, mod, ROOT, Server } from "../support/server.mjs";

const nextTexts = async (player, name) =>
  textsOf((await player.event("screen", (screen) => screen.name === name)).view);

test("a screen is drawn again when what it read changes, and not otherwise", async (t) => {
  const { files } = commands(
    {
      unrelated: 'store:set("other", 1)',
      row: 'gm.store("rows"):set("new", 1)',
      wood: 'player:colony():give("wood", 1)',
    },
    `local drawn = 0 gm.screen("s", function(player) drawn = drawn + 1 return gm.ui.row({ gm.ui.text(drawn), gm.ui.text(#gm.store("rows"):scan()),
      gm.ui.text(player:count("cash")) }) end)
    gm.screen("stock", function(player) return gm.ui.text(player:colony():stock().wood) end)`,
  );
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  assert.deepEqual(textsOf((await ada.call("screen.open", { name: "s" })).view), ["1", "0", "0"]);
  await ada.call("t.unrelated");
  await server.player("Bram");
  await server.admin("grant", { player: "Bram", cash: 1 });
  await ada.call("t.row");
  assert.deepEqual(await nextTexts(ada, "s"), ["2", "1", "0"]);
  await server.admin("grant", { player: "Ada", cash: 5 });
  assert.deepEqual(await nextTexts(ada, "s"), ["3", "1", "5"]);

  // A colony changes by itself too, so its draws cannot be counted.
  await ada.call("colony.create", { name: "Oakvale" });
  assert.deepEqual(textsOf((await ada.call("screen.open", { name: "stock" })).view), ["30"]);
  await ada.call("t.wood");
  assert.deepEqual(await nextTexts(ada, "stock"), ["31"]);
});

test("a screen that read too many keys mends itself once the key that led it to has changed", async (t) => {
  const { files } = commands(
    { many: 'store:of(player):set("count", 20000)', few: 'store:of(player):set("count", 1)' },
    `gm.screen("s", function(player) local count = store:of(player):get("count") or 0
      for i = 1, count do store:get(i) store:get(i) end return gm.ui.text(count) end)`,
  );
  const server = await Server.start(t, { files });
  // Each has a key of their own, so none mends by the luck of its hash.
  for (const name of ["Ada", "Bram", "Cleo", "Dov"]) {
    const player = await server.player(name);
    await player.call("screen.open", { name: "s" });
    await player.call("t.many");
    assert.match((await player.event("screen", ({ name }) => name === "s")).error.message, /at most 5000 keys/);
    await player.call("t.few");
    assert.deepEqual(await nextTexts(player, "s"), ["1"]);
  }
});

test("the lottery's screen follows other players' tickets until it is closed", async (t) => {
  const server = await Server.start(t);
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await server.admin("grant", { player: "Bram", cash: 500 });
  for (const player of [ada, bram]) await player.call("screen.open", { name: "lottery" });
  await bram.call("lottery.buy", { tickets: 2 });
  for (const player of [ada, bram]) assert.equal((await nextTexts(player, "lottery")).at(-1), "Tickets sold: 2");
  await ada.call("screen.close", { name: "lottery" });
  await bram.call("lottery.buy", { tickets: 1 });
  await nextTexts(bram, "lottery");
  assert.deepEqual(await ada.events("screen"), []);
});

test("a screen can only read, and only return widgets", async (t) => {
  const screens = {
    writes: ['player:give("cash", 1)', /a screen may only read/],
    plain: ['return { type = "text", text = "x" }', /not a widget made by gm.ui/],
    altered: ['local it = gm.ui.text("x") it.onclick = "x" return it', /onclick is not a known name/],
    endless: ["while true do end", /ran for more than/],
  };
  const source = Object.entries(screens).map(([name, [body]]) => `gm.screen("${name}", function(player) ${body} end)`);
  const server = await Server.start(t, { files: mod("bad", source.join("\n")), set: IMPATIENT });
  const ada = await server.player("Ada");
  for (const [index, [name, [, pattern]]] of Object.entries(screens).entries()) {
    const { message } = await ada.refused("screen.open", { name });
    assert.ok(message.startsWith(`scripts/bad/init.lua:${index + 2}: `) && pattern.test(message), message);
  }
});

test("each player reads their own language, with English for what it lacks", async (t) => {
  const { files } = commands({
    tell: 'gm.announce(gm.t("found", { who = player, count = 2, what = gm.item_name("wood") })) gm.announce(gm.t("bye"))',
  });
  const server = await Server.start(t, {
    files: {
      ...files,
      "scripts/t/locales/en.lua":
        'return { found = { one = "{who} found one", other = "{who} found {count} {what}" }, bye = "Bye" }',
      "scripts/t/locales/pt-BR.lua": 'return { found = { other = "{who} achou {count} de {what}" } }',
    },
  });
  const [ada, first] = [await server.player("Ada"), await server.player("Bia")];
  await first.call("player.set_locale", { locale: "pt-BR" });
  const bia = await server.connect(first.token);
  await ada.call("t.tell");
  const heard = async (player) => (await player.events("announcement")).map(({ text }) => text);
  assert.deepEqual(
    [await heard(ada), await heard(bia)],
    [
      ["Ada found 2 Wood", "Bye"],
      ["Ada achou 2 de Madeira", "Bye"],
    ],
  );
  assert.equal((await bia.refused("lottery.buy", { tickets: 1 })).message, "Isso custa 100 de Moedas, e só há 0.");
  assert.equal((await bia.call("catalog.show")).colony.buildings.house.name, "Casa");
});

test("a form marks what its command needs, and a widget that is wired wrongly is reported at its line", async (t) => {
  const source = `local ui = gm.ui gm.screen("s", function() return ui.column({
    ui.form({ command = "lottery.buy", submit = "Buy", ui.row({ ui.number({ name = "tickets" }) }) }),
    ui.form({ command = "lottery.buy", submit = "Buy", ui.input({ name = "tickets" }) }),
    ui.button({ label = "x", command = "lottery.buy", args = { ticket = 1 } }),
    ui.button({ label = "x", screen = "lotery" }),
    ui.item({ item = "wod" }), ui.text(gm.item_name("from.a.former.mod")), ui.select({ name = "x", options = {} }),
  }) end)`;
  const server = await Server.start(t, { files: mod("s", source) });
  const { view } = await (await server.player("Ada")).call("screen.open", { name: "s" });
  assert.deepEqual([view.children[0].children[0].children[0].required, textsOf(view)], [true, ["from.a.former.mod"]]);
  assert.deepEqual(
    (await server.admin("server.status")).faults.map(({ message }) => message),
    [
      'scripts/s/init.lua:4: "tickets" is a number, so ask for it with ui.number',
      'scripts/s/init.lua:5: lottery.buy has no argument "ticket"; did you mean "tickets"?',
      'scripts/s/init.lua:6: there is no screen "lotery"; did you mean "lottery"?',
      'scripts/s/init.lua:7: there is no item "wod"; did you mean "wood"?',
    ],
  );
});

test("a value that a player could have typed is refused with what is wrong with it", async (t) => {
  const source = `local maybe = { optional = true }
    gm.command("ask", { name = gm.text(5), count = gm.integer(1, 10, maybe), any = gm.integer(nil, nil, maybe), id = gm.id(maybe),
      wait = gm.duration(maybe), item = gm.item_id(maybe), list = gm.list(gm.id(), 1, maybe) }, function() end)`;
  const ada = await (await Server.start(t, { files: mod("ask", source) })).player("Ada");
  const cases = [
    ["name", undefined, "missing"],
    ["name", "  ", "missing"],
    ["name", "sixsix", "too_long", 5],
    ["name", "a\tb", "unusable"],
    ["count", 1e25, "too_big", 10],
    ["count", 0, "too_small", 1],
    ["count", 1.5, "not_whole"],
    ["any", 1e25, "too_big", Number.MAX_SAFE_INTEGER],
    ["id", "a b", "not_a_name"],
    ["wait", "soon", "not_a_duration"],
    ["item", "wod", "unknown"],
    ["list", ["a", "b"], "too_many", 1],
  ];
  for (const [field, value, problem, limit] of cases) {
    const details = { field, problem, ...(limit && { limit }) };
    assert.deepEqual((await ada.refused("ask", { name: "Ada", [field]: value })).details, details);
  }
});

test("pages cover every row once, and a list that has them needs the argument that turns it", async (t) => {
  const source = `gm.command("cut", { rows = gm.integer(), wanted = gm.integer() }, function(_, args) return gm.page(args.rows, args.wanted, 4) end)
    gm.screen("unturnable", function() return gm.ui.list({ page = 1, pages = 2 }) end)`;
  const ada = await (await Server.start(t, { files: mod("cut", source) })).player("Ada");
  assert.deepEqual(await ada.call("cut", { rows: 0, wanted: 3 }), { number: 1, count: 1, first: 1, last: 0 });
  assert.deepEqual(await ada.call("cut", { rows: 8, wanted: 2 }), { number: 2, count: 2, first: 5, last: 8 });
  assert.deepEqual(await ada.call("cut", { rows: 9, wanted: 7 }), { number: 3, count: 3, first: 9, last: 9 });
  await assert.rejects(ada.call("screen.open", { name: "unturnable" }), /the screen needs the argument `page`/);
});

test("the guide's screen filters, pages and charges what it shows, in a spec as in the client", async (t) => {
  const [, source] = fs.readFileSync(path.join(ROOT, "docs/screens.md"), "utf8").match(/```lua\n(.*?)```/s);
  const detour = `gm.screen("hall", { args = { n = gm.integer() } }, function(_, args)
      return ui.row({ ui.text("Hall " .. args.n), ui.button({ label = "In", screen = "closet" }) })
    end)
    gm.command("nod", {}, function() end)
    gm.screen("closet", { menu = false }, function()
      return ui.row({ ui.button({ label = "Out", command = "nod", screen = "hall" }),
        ui.button({ label = "On", command = "nod", screen = "hall", screen_args = { n = 8 } }) })
    end)`;
  const spec = `it("sells", function()
    local ada = require("gristmill.testing").world():player("Ada")
    ada:give("cash", 1000)
    local hats = ada:open("hats")
    hats:turn(40)
    hats:filter({ most = 250 })
    hats:turn("next")
    hats:press("Hat 11 for 110")
    assert.same({ most = 250, page = 2 }, hats.args)
    assert.equal(3, hats:find({ type = "list" }).pages)
    assert.equal("The hat is yours.", ada:events("toast")[1].text)
    local refusal = ada:refused("hats.buy", { hat = 200, price = 20 })
    assert.equal("The price has changed to 2,000, so nothing was spent.", refusal.message)
    assert.equal(890, ada:count("cash"))
    assert.shows(ada:open("hall", { n = 7 }):press("In"):press("Out"), "Hall 7")
    assert.shows(ada:open("closet"):press("On"), "Hall 8")
  end)`;
  const server = new Server(t, { files: { ...mod("hats", source + detour), "scripts/hats/spec/hats_spec.lua": spec } });
  assert.match((await server.run("mod", "test", "hats")).stdout, /1 success \/ 0 failures \/ 0 errors/);
});

test("texts within texts are filled six deep", async (t) => {
  const source = `gm.command("wrap", function(player)
    local text = "x"
    for _ = 1, 6 do text = gm.t("wrap", { inner = text }) end
    return { text = player:translate(text) }
  end)`;
  const files = { ...mod("wrap", source), "scripts/wrap/locales/en.lua": 'return { wrap = "({inner})" }' };
  const ada = await (await Server.start(t, { files })).player("Ada");
  assert.equal((await ada.call("wrap")).text, "((((((x))))))");
});
