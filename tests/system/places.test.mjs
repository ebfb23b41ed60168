import assert from "node:assert/strict";
import { test } from "node:test";
import { passTime, FAULTY_CLOCK } from "../support/faults.mjs";
import { cellar, enterCellar, hears } from "../support/places.mjs";
import { mod } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const WHERE = { where: "return { at = player:position(), key = room and room.key, health = player:health() }" };
const latest = async (player, event) => (await player.events(event)).at(-1);

test("the server stops a player at walls, and lets one round a corner", async (t) => {
  const { ada } = await enterCellar(t, { commands: WHERE });
  assert.deepEqual(await latest(ada, "avatar.placed"), { x: 1.5, y: 1.5, epoch: 1 });
  await ada.call("cellar.move", { x: 6.5, y: 1.5 });
  const { x, epoch } = await latest(ada, "avatar.placed");
  assert.ok(x > 3.9 && x < 4 && epoch === 2);
  await ada.call("cellar.move", { x: 3.8, y: 2.8 });
  await ada.call("cellar.move", { x: 4.3, y: 3.2 });
  assert.deepEqual((await ada.call("t.where")).at, { x: 4.3, y: 3.2 });
  assert.equal((await ada.refused("colony.move", { x: 4, y: 3 })).code, "not_in_room");
});

test("a zone is heard on entering and leaving, even by one who runs through it between two steps", async (t) => {
  const options = `zones = { porch = { x = 2, y = 1, width = 0.5, height = 1 } },
    on_zone_entered = function(room, _, zone) heard(room, "into " .. zone) end,
    on_zone_left = function(room, _, zone) heard(room, "out of " .. zone) end,`;
  const { ada } = await enterCellar(t, { options });
  await ada.event("actors");
  await ada.call("cellar.move", { x: 3.5, y: 1.5 });
  await hears(ada, "into porch");
  await hears(ada, "out of porch");
  await ada.call("cellar.move", { x: 3.5, y: 3.5 });
  await ada.call("cellar.move", { x: 7.5, y: 3.5 });
  await hears(ada, "into exit");
  assert.deepEqual(await ada.events("toast"), []);
});

test("rooms are found by key, or filled in turn up to their capacity", async (t) => {
  const { server, ada } = await enterCellar(t, { options: "capacity = 2," });
  const [bram, cleo, dara] = await Promise.all(["Bram", "Cleo", "Dara"].map((name) => server.player(name)));
  const enter = async (player, id) => (await player.call("t.enter", { id })).room;
  const [own, first] = [await enter(ada, "one"), await enter(bram)];
  assert.notEqual(first, own);
  assert.equal(await enter(cleo), first);
  assert.notEqual(await enter(dara), first);
  assert.equal(await enter(bram, "one"), own);
  assert.equal((await dara.refused("t.enter", { id: "one" })).code, "room_full");
});

test("a reconnect returns a player as they were, until a room that is not stored has ended", async (t) => {
  const options = 'health = 10, lingers = "1m", on_close = function(room) print("closing " .. room.key) end,';
  const commands = { ...WHERE, hurt: "player:hurt(args.x)" };
  const { server, ada } = await enterCellar(t, { options, commands }, { env: FAULTY_CLOCK });
  await ada.call("cellar.move", { x: 3, y: 3.5 });
  await ada.call("t.hurt", { x: 4 });
  const back = await server.connect(ada.token);
  assert.equal((await back.event("place.map")).width, 9);
  const health = { health: 6, max_health: 10 };
  assert.deepEqual(await back.call("t.where"), { at: { x: 3, y: 3.5 }, key: "one", health });

  await back.call("t.hurt", { x: 6 });
  assert.deepEqual(await back.call("t.where"), {
    at: { x: 1.5, y: 1.5 },
    key: "one",
    health: { ...health, health: 10 },
  });
  const bram = await server.player("Bram");
  back.socket.close();
  await back.closed;
  await until(async () => !(await server.admin("player.show", { player: "Ada" })).online, "the server to notice");
  passTime(server, 70);
  await server.logged(/closing one/);
  await bram.call("t.enter", { id: "one" });
  assert.deepEqual(await (await server.connect(ada.token)).call("t.where"), {});
});

test("a stored room keeps its own map, tiles and fields through a kill, and closing it leaves nothing", async (t) => {
  const options = "stored = true, fields = { depth = gm.integer(1, 9, { default = 1 }) },";
  const commands = {
    dig: 'room:set_map({ "S~.", "..#" }) room:set_tile(2, 0, "X") room:set("depth", 3)',
    look: 'return { size = room:size(), depth = room:get("depth"), zone = room:tile(2, 0).zone, water = room:tile(1, 0).solid }',
    close: "room:close()",
  };
  const { server, ada } = await enterCellar(t, { options, commands });
  await ada.call("t.dig");
  await server.kill();
  await server.start();
  const back = await server.connect(ada.token);
  assert.deepEqual(await back.call("t.look"), { size: { width: 3, height: 2 }, depth: 3, zone: "exit", water: true });
  await back.call("t.close");
  await back.event("room.left");
  await back.call("t.enter", { id: "one" });
  assert.deepEqual(await back.call("t.look"), { size: { width: 9, height: 5 }, depth: 1, water: true });
});

test("a reload that changes a map or removes a place strands nobody and loses nothing", async (t) => {
  const definition = {
    top: 'gm.actor("t.chest", { size = 1 })',
    commands: {
      ...WHERE,
      furnish: 'room:spawn("t.chest", { x = 7.5, y = 1.5 }) room:set_tile(1, 2, "X")',
      look: "return { chests = #room:actors(), zone = room:tile(1, 2).zone }",
    },
  };
  const { server, ada } = await enterCellar(t, definition);
  await ada.call("t.furnish");
  await ada.call("cellar.move", { x: 3.5, y: 3.5 });
  server.write(cellar({ ...definition, map: ["###", "#S#", "#.#"] }));
  await server.admin("reload");
  assert.equal((await latest(ada, "place.map")).width, 3);
  assert.deepEqual((await ada.call("t.where")).at, { x: 1.5, y: 2.5 });

  server.write(mod("t", "-- nothing"));
  await server.admin("reload");
  await ada.event("room.left");
  server.write(cellar(definition));
  await server.admin("reload");
  await ada.call("t.enter", { id: "one" });
  assert.deepEqual(await ada.call("t.look"), { chests: 1, zone: "exit" });
});

const tiled = (orientation, data) => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="${orientation}" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="4">
  <tile id="1" class="#"/>
  <tile id="2"><properties><property name="solid" type="bool" value="true"/><property name="mood" value="grim"/></properties></tile>
  <tile id="3" class="lava"/>
 </tileset>
 <layer name="ground" width="3" height="2"><data encoding="csv">${data}</data></layer>
 <objectgroup name="things">
  <object id="1" class="spawn" x="40" y="24"><point/></object>
  <object id="2" class="t.bat" x="0" y="16" width="16" height="16"><properties><property name="age" type="int" value="4"/></properties></object>
  <object id="3" name="well" x="16" y="16" width="16" height="16"/>
 </objectgroup>
</map>`;

test("a Tiled map gives tiles, spawns, actors and markers, and a bad one leaves the old one playing", async (t) => {
  const definition = {
    map: "cave.tmx",
    top: 'gm.actor("t.bat", { fields = { age = gm.integer() } })',
    commands: {
      look: `local free = {} for x = 0, 2 do free[x + 1] = room:tile(x, 0).free end
        return { free = free, at = player:position(), age = room:actors()[1]:get("age"), well = room:markers("well")[1].x }`,
    },
  };
  const files = { "scripts/t/cave.tmx": tiled("orthogonal", "1,2,3,1,1,1") };
  const { server, ada } = await enterCellar(t, definition, { files });
  const expected = { free: [true, false, false], at: { x: 2.5, y: 1.5 }, age: 4, well: 1.5 };
  assert.deepEqual(await ada.call("t.look"), expected);
  for (const [bad, cause] of [
    [{ "scripts/t/cave.tmx": tiled("isometric", "1,1,1,1,1,1") }, /scripts\/t\/cave\.tmx:2: .*isometric/],
    [{ "scripts/t/cave.tmx": tiled("orthogonal", "1,1,4,1,1,1") }, /scripts\/t\/cave\.tmx:\d+: .*lava/],
    [cellar({ map: ["S.", ".?"] }), /scripts\/t\/init\.lua:\d+: .*row 2: .*\?/],
    [cellar({ map: ["##"] }), /every tile of the map is solid/],
    [cellar({ map: [".".repeat(513)] }), /512/],
  ]) {
    server.write(bad);
    await assert.rejects(server.admin("reload"), cause);
  }
  assert.deepEqual(await ada.call("t.look"), expected);
});

test("the largest map can be rows of text, and an actor sets out through a maze that fills it", async (t) => {
  const top = `gm.actor("t.bat", { speed = 50 })
    local maze = {}
    for y = 1, 512 do maze[y] = y % 64 ~= 0 and ("."):rep(512) or y % 128 == 0 and "." .. ("#"):rep(511) or ("#"):rep(511) .. "." end`;
  const commands = {
    lose: 'room:set_map(maze) local bat = room:spawn("t.bat", { x = 1.5, y = 1.5 }) bat:go_to(1.5, 510.5) return bat',
  };
  const { ada, view } = await enterCellar(t, { top, commands });
  const { id } = await ada.call("t.lose");
  assert.equal((await latest(ada, "place.map")).height, 512);
  await view.sees(id, ({ legs }) => legs.length > 1);
});
