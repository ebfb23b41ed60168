import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { FAULTY_CLOCK } from "./faults.mjs";
import { ROOT, Server } from "./server.mjs";

/** A server that has yet to start, on the store that tests/released/record-accounts.mjs wrote. */
export async function withOldAccounts(t) {
  const store = zlib.brotliDecompressSync(fs.readFileSync(path.join(ROOT, "tests/released/accounts-1.backup.br")));
  const server = new Server(t, { env: FAULTY_CLOCK, files: { store, "clock-in-1970": "" } });
  const { code, stderr } = await server.run("restore", "store");
  if (code !== 0) throw new Error(stderr);
  return server;
}
