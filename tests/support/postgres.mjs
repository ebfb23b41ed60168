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
export const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export async function freePort() {
  const listener = net.createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

function privateFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-postgres-"));
  if (NOBODY.uid) fs.chownSync(folder, NOBODY.uid, NOBODY.gid);
  return folder;
}

const runIn = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env: { LC_ALL: "C" }, ...NOBODY })).stdout.trim();

let template;

/** initdb is slow, so each test file runs it once and its databases are copies. */
async function makeTemplate() {
  const folder = privateFolder();
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  const flags = ["--no-sync", "--auth=trust", "--username=gristmill", "--encoding=UTF8", "--wal-segsize=1"];
  await runIn(folder, path.join(PROGRAMS, "initdb"), ...flags, "data");
  return path.join(folder, "data");
}

export class Postgres {
  log = "";
  #process;

  /** `settings` are the database's own, such as `{ shared_buffers: "1GB" }`. */
  static async start(t, settings = {}) {
    const database = await Postgres.#create(t, settings);
    await database.copy(await (template ??= makeTemplate()), "data");
    await database.start();
    return database;
  }

  static async #create(t, settings) {
    const database = Object.assign(new Postgres(), { settings, port: await freePort(), folder: privateFolder() });
    t.after(async () => {
      await database.stop();
      fs.rmSync(database.folder, { recursive: true });
    });
    return database;
  }

  /** A streaming replica of this one. */
  async standby(t) {
    const standby = await Postgres.#create(t, this.settings);
    const flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"];
    await standby.run("pg_basebackup", `--dbname=${this.url}`, "--pgdata=data", ...flags);
    await standby.start();
    return standby;
  }

  /** Within its folder, unless a path is absolute. */
  copy(from, to) {
    return runIn(this.folder, "/bin/cp", "-a", from, to);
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
  run(program, ...args) {
    return runIn(this.folder, path.join(PROGRAMS, program), ...args);
  }

  /** These two are the manual's commands. */
  dump() {
    return this.run("pg_dump", "--clean", "--if-exists", "--schema=gristmill", "--file=exchange.sql", this.url);
  }

  load() {
    return this.run("psql", "-1", "-v", "ON_ERROR_STOP=1", "-f", "exchange.sql", this.url);
  }

  sql(statement) {
    return this.run("psql", this.url, "--no-psqlrc", "--tuples-only", "--no-align", "--command", statement);
  }
}
