// Places off the happy path: forged walks, callbacks that overtake each other, and mods that ask for too much.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cellar, enterCellar, hears } from "../support/places.mjs";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const ZONES = `on_zone_entered = function(room, _, zone) heard(room, "into " .. zone) end,
  on_zone_left = function(room, _, zone) heard(room, "out of " .. zone) end,`;
const TRAP = "zones = { trap = { x = 2, y = 1, width = 1, height = 1 } },";
const walk = (player, ...stops) => Promise.all(stops.map(([x, y]) => player.call("cellar.move", { x, y })));
const texts = async (player) => (await player.events("toast")).map((toast) => toast.text);

test("a walk that the server cuts short does not leap a zone or a touch", async (t) => {
  const { ada } = await enterCellar(t, {
    options: `${TRAP} ${ZONES} on_open = function(room) room:spawn("t.spikes", { x = 2.8, y = 1.5 }) end,`,
    top: 'gm.actor("t.spikes", { on_touch = function(spikes) heard(spikes:room(), "ouch") end })',
  });
  await walk(ada, [8.5, 1.5]);
  await hears(ada, "into trap");
  await hears(ada, "ouch");
});

test("nor do reports that go round corners within one step", async (t) => {
  const map = ["#####", "#S..#", "###.#", "#X..#", "#####"];
  const { ada } = await enterCellar(t, { map, options: `${TRAP} ${ZONES}` });
  await ada.event("actors");
  await walk(ada, [3.5, 2.5], [1.5, 3.5]);
  for (const text of ["into trap", "out of trap", "into exit"]) await hears(ada, text);
});

test("one whom a trap sends back does not reach what lay beyond it", async (t) => {
  const { ada } = await enterCellar(t, {
    map: ["#######", "#S...X#", "#######"],
    options: `${TRAP} on_open = function(room) room:spawn("t.coin", { x = 4.5, y = 1.5 }) end,
      on_zone_entered = function(room, player, zone) heard(room, "into " .. zone) player:move_to(1.5, 1.5) end,
      on_zone_left = function(room, _, zone) heard(room, "out of " .. zone) end,`,
    top: 'gm.actor("t.coin", { on_touch = function(coin) heard(coin:room(), "a coin") end })',
  });
  await ada.event("actors");
  for (let tries = 0; tries < 2; tries++) {
    await walk(ada, [5.5, 1.5]);
    await hears(ada, "into trap");
    await hears(ada, "out of trap");
  }
  assert.deepEqual(await texts(ada), []);
});

test("a room's players keep the order in which they came, whoever is moved, corrected or refused", async (t) => {
  const commands = {
    names:
      "local names = {} for i, each in ipairs(room:players()) do names[i] = each.name end return { names = names }",
    regret: 'player:leave() gm.refuse("no", "No.")',
  };
  const { server, ada } = await enterCellar(t, { commands });
  const [bram, cleo] = [await server.player("Bram"), await server.player("Cleo")];
  for (const player of [bram, cleo]) await player.call("t.enter", { id: "one" });
  await walk(bram, [8.5, 1.5]);
  await bram.refused("t.regret");
  assert.deepEqual((await ada.call("t.names")).names, ["Ada", "Bram", "Cleo"]);
});

test("a player who is sent out while they are away does not come back in", async (t) => {
  const commands = { kick: "gm.player(args.id):leave()", where: "return { inside = room ~= nil }" };
  const { server, ada } = await enterCellar(t, { commands });
  const bram = await server.player("Bram");
  await bram.call("t.enter", { id: "one" });
  ada.socket.close();
  await bram.event("avatar.left");
  await bram.call("t.kick", { id: "Ada" });
  assert.deepEqual(await (await server.connect(ada.token)).call("t.where"), { inside: false });
});

test("a room that is opened again at once does not hear of those who left the last", async (t) => {
  const { ada } = await enterCellar(t, {
    options: 'on_leave = function(_, player) player:toast("forfeit") end,',
    commands: { rematch: 'room:close() player:enter(cellar:open("one"))' },
  });
  await ada.call("t.rematch");
  assert.deepEqual(await texts(ada), []);
  await ada.call("room.leave");
  await hears(ada, "forfeit");
});

test("an actor that its on_died revives and kills again is heard to die once", async (t) => {
  const { ada } = await enterCellar(t, {
    top: `gm.actor("t.imp", { health = 1, on_died = function(imp, by) if by then imp:heal(1) imp:hurt(1) end end })
      gm.on("actor.died", function(event) heard(event.room, "loot") end)`,
    commands: { slay: 'room:spawn("t.imp", { at = player }):hurt(1, player)' },
  });
  await ada.call("t.slay");
  assert.deepEqual(await texts(ada), ["loot"]);
});

test("a numbered room is never one of the shared ones", async (t) => {
  const commands = { open: "return { shared = cellar:open().id, own = cellar:open(1).id }" };
  const { shared, own } = await (await enterCellar(t, { commands })).ada.call("t.open");
  assert.notEqual(own, shared);
});

test("a player in a field is a player when it is read or searched for, and an actor spawns at any spot", async (t) => {
  const OWNER = 'fields = { owner = gm.object("Player", any) }';
  const { ada } = await enterCellar(t, {
    options: `${OWNER},`,
    top: `gm.actor("t.dog", { ${OWNER} })`,
    commands: {
      adopt: `local dog = room:spawn("t.dog", { at = player, fields = { owner = player } })
        room:set("owner", player)
        dog:set("owner", dog:get("owner"))
        return { dog:get("owner").name, room:get("owner").name, room:find("t.dog", { owner = player }).x }`,
      nowhere: 'room:spawn("t.dog", { x = 2 })',
    },
  });
  assert.deepEqual(Object.values(await ada.call("t.adopt")).flat(), ["Ada", "Ada", 1.5]);
  assert.equal((await ada.refused("t.nowhere")).code, "script_error");
});

test("a map that shrinks keeps the actors of a room that was not in memory, and of a kind that was gone", async (t) => {
  const definition = {
    options: "stored = true,",
    top: 'gm.actor("t.chest")',
    commands: { furnish: 'room:spawn("t.chest", { x = 7.5, y = 1.5 })', chest: "return room:actors()[1]" },
  };
  const map = ["###", "#S#", "###"];
  const { server, ada } = await enterCellar(t, definition);
  await ada.call("t.furnish");
  await ada.call("t.enter", { id: "two" });
  await ada.call("t.furnish");
  await server.restart();
  const back = await server.connect(ada.token);
  for (const top of ["", definition.top]) {
    server.write(cellar({ ...definition, map, top }));
    await server.admin("reload");
  }
  for (const id of ["two", "one"]) {
    await back.call("t.enter", { id });
    assert.equal((await back.call("t.chest")).x, 1.5, id);
  }
});

test("maps and fields cannot take memory without limit, and what is freed can be used again", async (t) => {
  const { server, ada } = await enterCellar(t, {
    top: `gm.actor("t.sack", { fields = { load = gm.paragraph(16000, any) } })
        local wide, load = {}, ("x"):rep(16000)
        for y = 1, 512 do wide[y] = ("."):rep(512) end`,
    commands: {
      grow: "for i = 1, 64 do cellar:open(args.id .. i):set_map(wide) end",
      fill: 'for _ = 1, 400 do cellar:open(args.id):spawn("t.sack", { x = 1, y = 1 }):set("load", load) end',
      close: 'for _, each in ipairs(gm.rooms("cellar")) do each:close() end',
    },
  });
  for (const id of ["a", "b", "c"]) await ada.call("t.grow", { id });
  assert.equal((await ada.refused("t.grow", { id: "d" })).code, "too_many_rooms");
  for (let batch = 0; batch < 20; batch++) await ada.call("t.fill", { id: `sacks ${batch % 2}` });
  await ada.refused("t.fill", { id: "e" });
  await server.logged(/at most 128 MiB/);
  await ada.call("t.close");
  await until(async () => (await server.metric("actors")) === 0, "the rooms to be freed");
  await ada.call("t.fill", { id: "e" });
});

test("a place's callbacks for zones wait once its mod has had its share of time, and other mods' do not", async (t) => {
  const bell = `gm.actor("bell", { on_touch = function(_, player) player:toast("ring") end })
    gm.command("bell.hang", function(player) player:room():spawn("bell", { x = 7.8, y = 3.5 }) end)`;
  const { ada } = await enterCellar(
    t,
    {
      options: `${TRAP} on_zone_entered = function(room, _, zone) for _ = 1, 6e7 do end heard(room, zone) end,`,
    },
    { files: mod("bell", bell), set: { "scripts.time_per_second": "10ms" } },
  );
  await ada.call("bell.hang");
  await walk(ada, [2.5, 1.5]);
  await hears(ada, "trap");
  await walk(ada, [2.5, 3.5], [7.8, 3.5]);
  await hears(ada, "ring");
  assert.deepEqual(await texts(ada), []);
});

test("specs: closing a room takes no events from its mod's limit, a verb is done to a player, and the buried do not dig for ever", async (t) => {
  const server = new Server(t);
  server.write({
    ...cellar({
      top: `gm.on("t.noise", function() end)
        gm.verb("t.tag", { on = "player" }, function(_, other) return { tagged = other.name } end)
        gm.actor("t.mole", { on_blocked = function(mole) heard(mole:room(), "buried") end })`,
      commands: {
        close: 'for _ = 1, 255 do gm.emit("t.noise", {}) end room:close()',
        bury: `local rows = { "." .. ("#"):rep(59) }
          for y = 2, 60 do rows[y] = ("#"):rep(60) end
          room:set_map(rows)
          room:spawn("t.mole", { x = 50, y = 50 }):go_to(0.5, 0.5)`,
      },
    }),
    "scripts/t/spec/t_spec.lua": `local testing = require("gristmill.testing")
      it("closes", function()
        local world, players = testing.world(), {}
        for i = 1, 3 do
          players[i] = world:player("Player" .. i)
          players[i]:call("t.enter", { id = "one" })
        end
        players[1]:call("t.close")
        assert.equal(1, #players[3]:events("room.left"))
      end)
      it("tags and buries", function()
        local world = testing.world()
        local ada, bram = world:player("Ada"), world:player("Bram")
        ada:call("t.enter")
        bram:call("t.enter")
        bram:walk_to(7.5, 1.5)
        assert.same({ tagged = "Bram" }, ada:act("t.tag", bram))
        assert.error_matches(function() ada:act("t.tag", nil) end, "needs an actor or a player")
        ada:call("t.bury")
        world:advance("1s")
        assert.equal("buried", ada:events("toast")[1].text)
      end)`,
  });
  const { code, stdout, stderr } = await server.run("mod", "test", "t");
  assert.equal(code, 0, stdout + stderr);
});

test("a prop that is removed as an actor leaves the list of props", async (t) => {
  const { ada } = await enterCellar(t, {
    top: 'gm.prop("well", { label = "Well" }, function() end)',
    commands: { dig: 'room:place("well", { x = 2, y = 1 })', fill: 'room:actors("well")[1]:remove()' },
  });
  await ada.call("t.dig");
  await ada.call("t.fill");
  assert.deepEqual((await ada.events("props")).map(({ props }) => props.length).slice(-2), [1, 0]);
});
