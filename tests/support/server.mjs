// Runs the real binary on a throwaway copy of the shipped config and scripts.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { text as readAll } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Player } from "./player.mjs";
import { until } from "./until.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.GRISTMILL_BUILD ?? path.join(ROOT, "build");
export const PASSWORD = "a long password";

/** A slow or stalled machine must not fail a test, so only one about these limits sets them lower. */
const ROOMY = 'return { call_budget = "5s", load_budget = "30s", time_per_second = "1s" }\n';

/** Whatever a test throws at a server, it gets this much memory and processor time. A sanitizer needs terabytes of addresses. */
const CAPS = [...(BUILD.endsWith("sanitize") ? [] : [`--data=${2 ** 30}`]), "--cpu=1800"];

/** For a test that waits for an endless loop to be stopped. */
export const IMPATIENT = { "scripts.call_budget": "400ms" };

/** The files of a mod whose init.lua is `source`, after one line that requires the API. */
export function mod(name, source, manifest = "") {
  return {
    [`scripts/${name}/mod.lua`]: `return { version = "1.0.0", ${manifest} }\n`,
    [`scripts/${name}/init.lua`]: `local gm = require("gristmill")\n${source}\n`,
  };
}

export class Server {
  log = "";
  port = 0;
  #process;
  #players = [];

  /**
   * Options: `files` (path to text, or null to delete), `set` (config overrides), `examples` (mods to copy in),
   * `dev` (default true), `watch` (default false), `program`, `flags`, `env`, `caps` for prlimit, a `folder` to use as it is,
   * a `mapSeed` for its colonies (default 1, and null for random maps), and another built `checkout` to take the program, config and scripts from.
   */
  constructor(t, options = {}) {
    this.options = { dev: true, watch: false, program: "gristmill", mapSeed: 1, ...options };
    this.folder = options.folder ?? fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-"));
    t.after(() => this.#dispose());
    if (options.folder) return;
    for (const name of ["config", "scripts"]) this.#copy(name, name);
    for (const name of options.examples ?? []) this.#copy(`examples/${name}`, `scripts/${name}`);
    this.write({ "config/scripts.lua": ROOMY, ...options.files });
  }

  static async start(t, options) {
    const server = new Server(t, options);
    await server.start();
    return server;
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get pid() {
    return this.#process.pid;
  }

  get running() {
    return this.#process?.exitCode === null && this.#process.signalCode === null;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      if (text === null) fs.rmSync(this.path(name), { recursive: true, force: true });
      else fs.writeFileSync(this.path(name), text);
    }
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** Starts it, on the same port as before if it has run already. */
  async start() {
    const { dev, watch, mapSeed, set, env, flags = [], caps = CAPS } = this.options;
    const map = mapSeed === null ? {} : { "colony.map_seed": mapSeed };
    const settings = Object.entries({ "scripts.watch": watch, "server.stop_warning": 0, ...map, ...set });
    const args = ["serve", "--listen", `127.0.0.1:${this.port}`, ...(dev ? ["--dev"] : []), ...flags];
    args.push(...settings.flatMap(([key, value]) => ["--set", `${key}=${value}`]));
    this.#process = spawn("prlimit", [...caps, this.#program, ...args], {
      cwd: this.folder,
      // Password hashes are cheap while this names the server's parent.
      env: { ...process.env, GRISTMILL_TEST_RUNNER: String(process.pid), ...env },
    });
    this.exited = once(this.#process, "close").then(([code]) => code);
    let printed = "";
    this.#process.stdout.on("data", (bytes) => (printed += bytes));
    this.#process.stderr.on("data", (bytes) => (this.log += bytes));
    await until(() => printed.includes("\n") || !this.running, "the server to start");
    if (!this.running) throw new Error(`the server exited with ${await this.exited}:\n${this.log}`);
    this.port = Number(/http:\/\/127.0.0.1:(\d+)/.exec(printed)[1]);
  }

  /** A clean stop. A sanitizer's report, a leak included, fails it. */
  async stop() {
    this.#process.kill("SIGTERM");
    const code = await this.exited;
    if (code !== 0) throw new Error(`the server exited with ${code}:\n${this.log}`);
  }

  signal(name) {
    this.#process.kill(name);
  }

  async kill() {
    this.#process.kill("SIGKILL");
    await this.exited;
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Runs a subcommand in the server's folder. */
  run(...args) {
    return new Promise((resolve) => {
      const options = { cwd: this.folder, env: { ...process.env, ...this.options.env } };
      execFile(this.#program, args, options, (error, stdout, stderr) =>
        resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
    });
  }

  /** The result of an admin command, which must succeed. */
  async admin(op, args = {}) {
    // The socket that `gristmill admin` uses, without the cost of a process for each call.
    const socket = net.connect(this.path("data/admin.sock"));
    socket.write(`${JSON.stringify({ op, args })}\n`);
    const answer = await readAll(socket);
    if (!answer.endsWith("\n")) throw new Error(`the server hung up on admin ${op}:\n${this.log}`);
    const { ok, result, error } = JSON.parse(answer);
    if (!ok) throw new Error(`admin ${op} was refused: ${JSON.stringify(error)}`);
    return result;
  }

  /** The value of one that has no label, named without its prefix. */
  async metric(name) {
    const page = await (await fetch(`${this.url}/metrics`)).text();
    return Number(new RegExp(`^gristmill_${name} (.*)`, "m").exec(page)[1]);
  }

  async post(route, body, headers = {}) {
    const response = await fetch(this.url + route, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  async signUp(name) {
    const { status, body } = await this.post("/api/accounts", { name, password: PASSWORD });
    if (status !== 201) throw new Error(`sign-up answered ${status}: ${JSON.stringify(body)}`);
    return body.token;
  }

  async connect(token) {
    const player = await Player.connect(this.url, token);
    this.#players.push(player);
    return player;
  }

  /** Signs up and connects. */
  async player(name) {
    return this.connect(await this.signUp(name));
  }

  logged(pattern) {
    return until(() => pattern.exec(this.log), `the log to match ${pattern}`);
  }

  get #program() {
    const { checkout, program } = this.options;
    return path.resolve(checkout ? path.join(checkout, "build") : BUILD, program);
  }

  #copy(from, to) {
    fs.cpSync(path.join(this.options.checkout ?? ROOT, from), this.path(to), { recursive: true });
  }

  async #dispose() {
    for (const player of this.#players) player.socket.terminate();
    try {
      if (this.running) await this.stop();
      else if (/Sanitizer|runtime error|assertion/.test(this.log)) throw new Error(this.log);
    } finally {
      if (!this.options.folder) fs.rmSync(this.folder, { recursive: true, force: true });
    }
  }
}
