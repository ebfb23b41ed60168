// A real PostgreSQL of the test's own, in a private folder and on loopback.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { until } from "./until.mjs";

export const PROGRAMS = execFileSync("pg_config", ["--bindir"], { encoding: "utf8" }).trim();

/** It refuses to run as root. */
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

export class Postgres {
  log = "";
  #process;

  /** `settings` are the database's own, such as `{ shared_buffers: "1GB" }`. */
  static async start(t, settings = {}) {
    const database = Object.assign(new Postgres(), { settings, port: await freePort() });
    database.folder = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-postgres-"));
    t.after(async () => {
      await database.stop();
      fs.rmSync(database.folder, { recursive: true });
    });
    if (NOBODY.uid) fs.chownSync(database.folder, NOBODY.uid, NOBODY.gid);
    await database.run("initdb", "--no-sync", "--auth=trust", "--username=gristmill", "--encoding=UTF8", "data");
    await database.start();
    return database;
  }

  get url() {
    return `postgresql://gristmill@127.0.0.1:${this.port}/postgres`;
  }

  get pid() {
    return this.#process.pid;
  }

  async start() {
    const settings = { port: this.port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...this.settings };
    const args = ["-D", "data", ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)];
    this.#process = spawn(path.join(PROGRAMS, "postgres"), args, { cwd: this.folder, ...NOBODY });
    this.exited = once(this.#process, "close");
    this.log = "";
    this.#process.stderr.on("data", (bytes) => (this.log += bytes));
    await until(() => this.log.includes("ready to accept") || this.#process.exitCode !== null, "PostgreSQL to start");
    if (this.#process.exitCode !== null) throw new Error(this.log);
  }

  /** With no checkpoint, so that the next start recovers as from a crash. */
  async stop() {
    this.#process?.kill("SIGQUIT");
    await this.exited;
  }

  /** One of PostgreSQL's programs, in its folder. Gives what it printed. */
  async run(program, ...args) {
    const options = { cwd: this.folder, env: { LC_ALL: "C" }, ...NOBODY };
    return (await promisify(execFile)(path.join(PROGRAMS, program), args, options)).stdout.trim();
  }

  sql(statement) {
    return this.run("psql", this.url, "--no-psqlrc", "--tuples-only", "--no-align", "--command", statement);
  }
}
