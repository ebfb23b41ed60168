import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { binaryGem, BUFFER, gem, MAGENTA, mapping, PACK } from "../support/gltf.mjs";
import { Server } from "../support/server.mjs";

const house = (fields) => `["building.house"] = { ${fields} }`;
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

test("a model and the files that it names are served, and nothing else in the folder", async (t) => {
  const files = { ...PACK, ...mapping(house('file = "my pack/gem.gltf"')) };
  files["config/models/my pack/gem.gltf"] = `\ufeff${JSON.stringify(gem(), null, 2).replaceAll("\n", "\r\n")}`;
  const server = await Server.start(t, { files });
  const ada = await server.player("Ada");
  const served = async () => (await ada.call("catalog.show")).models["building.house"].files;
  const before = await served();
  assert.deepEqual(await bytesAt(server.url + before["gem%20data.bin"]), BUFFER);
  assert.deepEqual(await bytesAt(server.url + before["paint.png"]), MAGENTA);
  for (const path of ["gem.glb", "my%20pack/paint.png", ""])
    assert.equal((await fetch(`${server.url}/models/${path}`)).status, 404);

  server.write({ "config/models/my pack/paint.png": "repainted" });
  await server.admin("reload");
  const after = await served();
  assert.equal(after["gem%20data.bin"], before["gem%20data.bin"]);
  assert.equal(String(await bytesAt(server.url + after["paint.png"])), "repainted");
  assert.equal((await fetch(server.url + before["paint.png"])).status, 404);
});

test("a broken model is a warning at its line, is left out, and is told to admins alone", async (t) => {
  const json = (changes) => JSON.stringify(gem(changes));
  const draco = { extensionsRequired: ["KHR_draco_mesh_compression"] };
  const cases = [
    [house('file = "gone.glb"'), null, /models\/gone.glb cannot be read: No such file/],
    [house('file = "my pack"'), null, /my pack is not a file inside models/],
    [house('file = "my pack/bad"'), "", /my pack\/bad is not glTF/],
    [house('file = "my pack/bad"'), "v 0 0 0", /my pack\/bad is not glTF/],
    [house('file = "my pack/bad"'), binaryGem().subarray(0, 200), /is cut short/],
    [house('file = "my pack/bad"'), Buffer.alloc(8 * 2 ** 20 + 1), /is larger than 8 MiB/],
    [house('file = "my pack/bad"'), json({ asset: { version: "1.0" } }), /is not glTF 2/],
    [house('file = "my pack/bad"'), json(draco), /export it without compression/],
    [house('file = "my pack/bad"'), json({ images: [{ uri: "lost.png" }] }), /my pack\/lost.png cannot be read/],
    [house('file = "my pack/bad"'), json({ images: [{ uri: "..%2F../server.lua" }] }), /is not a file inside models/],
    [house('file = "my pack/bad"'), json({ images: [{ uri: "link.png" }] }), /is not a file inside models/],
    [house('file = "gem.glb", animations = { walk = "run" }'), null, /no animation "run"; it has huge, tiny/],
    [house('file = "gem.glb", spin = { { node = "fan" } }'), null, /no node "fan"; it has gem/],
    ['["building.hose"] = { file = "gem.glb" }', null, /did you mean "building.house"/],
  ];
  const server = await Server.start(t, { files: PACK });
  fs.symlinkSync("../../server.lua", server.path("config/models/my pack/link.png"));
  const [ada, bram] = [await server.player("Ada"), await server.player("Bram")];
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  for (const [line, content, message] of cases) {
    server.write({ ...mapping('["person.farm"] = { file = "gem.glb" }', line), "config/models/my pack/bad": content });
    const { warnings } = await server.admin("reload");
    assert.match(warnings.join(), /^config\/models.lua:3: drawing the built-in look for building/);
    assert.match(warnings[0], message);
    const { models, model_faults } = await ada.call("catalog.show");
    assert.deepEqual(Object.keys(models), ["person.farm"]);
    assert.match(model_faults[0], message);
  }
  assert.equal((await bram.call("catalog.show")).model_faults, undefined);
});
