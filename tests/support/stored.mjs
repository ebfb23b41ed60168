// What a server keeps, for tests that search it for a name or an address.
import assert from "node:assert/strict";
import fs from "node:fs";

/**
 * The bytes of every row that a new backup holds. A backup is compressed, so searching its file would find nothing:
 * this restores it. The backup is left in the server's folder as `probe`.
 */
export async function storedBytes(server) {
  server.write({ probe: null, "probe-data": null });
  for (const words of [
    ["backup", "probe"],
    ["restore", "probe", "--data", "probe-data"],
  ]) {
    const { code, stderr } = await server.run(...words);
    assert.equal(code, 0, stderr);
  }
  return fs.readFileSync(server.path("probe-data/data.mdb"));
}
