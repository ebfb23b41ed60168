import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, PASSWORD, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const HOARDER = mod(
  "t",
  `gm.command("t.fill", { store = gm.text(), from = gm.integer(), to = gm.integer() }, function(player, args)
    local theirs = gm.store(args.store):of(player)
    for key = args.from, args.to do theirs:set(key, "kept") end
    gm.store(args.store):set("latest", player)
  end)
  gm.command("t.latest", function() return gm.store("b"):get("latest").name end)`,
);
const storedBytes = async (server) =>
  (await server.admin("server.status")).mods.find((m) => m.name === "t").stored_bytes;

test("a large account is downloaded within a bound, and deleted in slices that outlast a crash", async (t) => {
  const server = await Server.start(t, { files: HOARDER });
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  for (const store of ["b", "b.c", "b0"]) await ada.call("t.fill", { store, from: 1, to: 1 });
  const adasBytes = await storedBytes(server);
  for (const store of ["b", "b.c", "b0"]) await bram.call("t.fill", { store, from: 1, to: 10000 });

  const ofTheMod = ({ rows }) => rows.filter(({ store }) => store.startsWith("t/"));
  const small = (await ada.call("account.export")).mod_stores;
  assert.ok(small.complete);
  assert.deepEqual(
    ofTheMod(small),
    ["t/b.c", "t/b", "t/b0"].map((store) => ({ store, key: 1, value: "kept" })),
  );
  const large = (await bram.call("account.export")).mod_stores;
  assert.ok(!large.complete && large.rows.length > 9000 && large.rows.length <= 10000);

  const authorization = `Bearer ${bram.token}`;
  assert.equal((await server.post("/api/delete-account", { password: PASSWORD }, { authorization })).status, 200);
  await server.kill();
  await server.start();
  await until(async () => (await storedBytes(server)) === adasBytes, "the rows to go");
  const again = await server.connect(ada.token);
  assert.deepEqual(ofTheMod((await again.call("account.export")).mod_stores), ofTheMod(small));
  assert.equal(await again.call("t.latest"), "(deleted)");
});

test("the transaction that deletes an account takes only a slice of its rows", async (t) => {
  const watcher = mod(
    "t",
    `gm.command("t.fill", function(player) for key = 1, 5000 do gm.store("s"):of(player):set(key, true) end end)
    gm.on("player.deleted", function(event)
      print("rows left:", #gm.store("s"):of(event.player):scan({ limit = 1000 }))
    end)`,
  );
  const server = await Server.start(t, { files: watcher });
  await (await server.player("Ada")).call("t.fill");
  await server.admin("player.delete", { player: "Ada" });
  assert.equal((await server.logged(/rows left: (\d+)/))[1], "1000");
});

test("a player who disconnects is out of their room, whichever step of that fails", async (t) => {
  const counter = mod("t", 'gm.command("t.here", function(player) return #player:room():players() end)');
  const server = await Server.start(t, { program: "gristmill-saboteur", files: counter });
  const [ada, token] = [await server.player("Ada"), await server.signUp("Bram")];
  await ada.call("colony.create", { name: "Oakvale" });
  const invite = await ada.call("colony.invite");
  for (const after of [1, 2, 3]) {
    const bram = await server.connect(token);
    await bram.call("colony.join", invite);
    assert.equal(await ada.call("t.here"), 2);
    await bram.call("fault.plan", { after });
    bram.socket.terminate();
    await ada.event("avatar.left", ({ id }) => id === bram.id);
    await ada.request("fault.plan", { after: 0 });
    assert.equal(await ada.call("t.here"), 1);
  }
  await server.logged(/leaving failed and was undone: a planned fault/);
});
