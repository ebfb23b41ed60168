import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { textsOf } from "../support/scripts.mjs";
import { mod, ROOT, Server } from "../support/server.mjs";

const guide = /```lua\n(.*?)```/s.exec(fs.readFileSync(path.join(ROOT, "docs/welcome.md"), "utf8"))[1];
const bees = `${guide}
  gm.command("bees.set", { key = gm.id(), value = gm.any() }, function(player, args) hives:of(player):set(args.key, args.value) end)
  local welcome = gm.import("welcome")
  welcome.add("first", { order = 0, report = function() return { todo = { { text = "No hurry." } } } end })
  welcome.add("broken", { report = function() error("oops") end })`;
const files = mod("bees", bees, 'requires = { "welcome" }');

const reports = (player) =>
  player.inbox.filter(({ event, data }) => event === "screen.show" && data.name === "welcome");
const read = async (player) => textsOf((await player.call("screen.open", { name: "welcome" })).view);

test("the report leads with trouble from any mod, outlives a broken part, and can be opened again", async (t) => {
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  const { colony } = await ada.call("colony.create", { name: "Oakvale" });
  await ada.call("bees.set", { key: "honey", value: 2 });
  await ada.call("room.leave");
  await ada.call("bees.set", { key: "honey", value: 9 });
  await ada.call("bees.set", { key: "swarming", value: true });
  await server.admin("clock.advance", { seconds: "31m" });
  await ada.call("colony.enter", { colony });

  const texts = await read(ada);
  assert.equal(reports(ada).length, 1);
  assert.deepEqual(texts.slice(0, 3), [
    "You were away for 31 minutes.",
    "Your bees are swarming. Build a hive.",
    "No hurry.",
  ]);
  assert.deepEqual(texts.slice(-2), ["7 jars of honey", "The news of broken could not be shown."]);
  await server.logged(/oops/);

  await ada.call("bees.set", { key: "swarming", value: false });
  await ada.call("colony.enter", { colony });
  assert.deepEqual(await read(ada), texts.toSpliced(1, 1));
  assert.equal(reports(ada).length, 1);
});

test("a crash after forty minutes of play is no absence", async (t) => {
  const server = await Server.start(t);
  const token = await server.signUp("Ada");
  const before = await server.connect(token);
  const { colony } = await before.call("colony.create", { name: "Oakvale" });
  await server.admin("clock.advance", { seconds: "38m" });
  await before.call("colony.show");
  await server.kill();
  await server.start();
  const ada = await server.connect(token);
  await ada.call("colony.enter", { colony });
  await ada.call("colony.show");
  assert.deepEqual(
    ada.inbox.filter(({ event }) => event === "screen.show"),
    [],
  );
});
