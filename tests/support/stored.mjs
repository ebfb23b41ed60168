// What a server keeps, for tests that search it for a name or an address.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const [MAGIC_BYTES, HEADER_BYTES, ROWS] = [16, 28, 2];

/**
 * The bytes of every row that a new backup holds, read as docs/backup-format.md says. A backup is compressed, so
 * searching its file would find nothing. It is left in the server's folder as `probe`.
 */
export async function storedBytes(server) {
  server.write({ probe: null });
  const { code, stderr } = await server.run("backup", "probe");
  assert.equal(code, 0, stderr);
  const file = fs.readFileSync(server.path("probe"));
  const rows = [];
  for (let at = MAGIC_BYTES; at < file.length;) {
    const [kind, storedSize, size] = [0, 4, 8].map((offset) => file.readUInt32LE(at + offset));
    const input = file.subarray(at + HEADER_BYTES, (at += HEADER_BYTES + storedSize));
    if (kind === ROWS) rows.push(storedSize < size ? execFileSync("zstd", ["-dc"], { input, maxBuffer: size }) : input);
  }
  assert.ok(rows.length > 0);
  return Buffer.concat(rows);
}
