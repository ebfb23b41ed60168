// The Debian package, built from a fresh clone of what is committed and installed under a root of its own.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import WebSocket from "ws";
import { belongings, BOT_SETTINGS, Bots } from "../support/bots.mjs";
import { audited } from "../support/market.mjs";
import { KEY, model } from "../support/model.mjs";
import { PASSWORD, ROOT, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-package-"));
const [root, deb] = [path.join(folder, "root"), path.join(folder, "gristmill.deb")];
const inRoot = (name) => path.join(root, name);
const HOME = inRoot("var/lib/gristmill");
const run = (program, args, options) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe", ...options });
const control = (...args) => run(inRoot("usr/sbin/gristmillctl"), args);

function dpkg(...args) {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
  const forced = "--force-depends,not-root,script-chrootless,confold";
  run("dpkg", [`--root=${root}`, `--log=${folder}/dpkg.log`, forced, ...args], { env });
}

/** Runs the installed program in the service's folder, after what the unit does first. */
async function serve(t, options) {
  const unit = fs.readFileSync(inRoot("lib/systemd/system/gristmill.service"), "utf8");
  const [program, ...args] = /^ExecStartPre=-(.*)$/m.exec(unit)[1].split(" ");
  run(inRoot(program), args, { cwd: HOME });
  const flags = /^GRISTMILL_OPTIONS="--listen \S+ (.*)"$/m
    .exec(fs.readFileSync(inRoot("etc/gristmill/environment"), "utf8"))[1]
    .split(" ");
  return Server.start(t, { program: inRoot(program), folder: HOME, flags, ...options });
}

before(() => {
  const clone = path.join(folder, "clone");
  run("git", ["clone", "--quiet", pathToFileURL(ROOT).href, clone]);
  run("./dev", ["package"], { cwd: clone });
  const built = path.join(clone, "build/package");
  fs.copyFileSync(
    path.join(
      built,
      fs.readdirSync(built).find((name) => name.endsWith(".deb")),
    ),
    deb,
  );
  fs.rmSync(clone, { recursive: true });
  for (const name of ["info", "updates"]) fs.mkdirSync(inRoot(`var/lib/dpkg/${name}`), { recursive: true });
  dpkg("--install", deb);
});

after(() => fs.rmSync(folder, { recursive: true, force: true }));

test("it has a hardened unit and a manual page, and names what it needs", () => {
  const unit = inRoot("lib/systemd/system/gristmill.service");
  assert.match(run("systemd-analyze", ["security", "--offline=true", "--threshold=15", unit]), /exposure level.* OK/);
  const page = run("man", ["--warnings", "--local-file", inRoot("usr/share/man/man1/gristmill.1.gz")]);
  assert.match(page, /gristmill restore BACKUP \[--at TIME\]/);
  assert.match(run("dpkg-deb", ["--field", deb, "Depends"]), /liblmdb0/);
  assert.equal(fs.statSync(inRoot("etc/gristmill/environment")).mode & 0o777, 0o600);
});

test("a backup that is made under load restores every player's things", async (t) => {
  const set = { ...BOT_SETTINGS, "scripts.call_budget": "5s", "scripts.time_per_second": "1s" };
  const server = await serve(t, { set });
  assert.match(await (await fetch(server.url)).text(), /<title>Gristmill/);
  assert.match(await (await fetch(`${server.url}/manual/`)).text(), /The Gristmill manual/);
  const bots = await Bots.signUp(server, 8);
  await bots.play(40);

  // Half of them stand still, so what they have at the moment of the backup is known.
  const resting = bots.bots.splice(4).map(({ player }) => player);
  for (const player of resting) {
    for (const { id } of (await player.call("market.mine")).listings)
      await player.call("market.cancel", { listing: id });
    await player.call("room.leave");
  }
  const names = resting.map(({ name }) => name);
  const had = await belongings(server, names);
  const cashOf = async (running) => (await running.admin("player.show", { player: "Boss" })).cash;
  let [sent, backup] = [0];
  const made = server.admin("backup.now").then((result) => (backup = result));
  while (!backup || sent < 10)
    await Promise.all([bots.round(), bots.boss.call("grant", { player: "Boss", cash: 1 }), sent++]);
  await made;
  run("promtool", ["check", "metrics"], { input: await (await fetch(`${server.url}/metrics`)).text() });

  await server.kill();
  fs.rmSync(path.join(HOME, "data"), { recursive: true });
  assert.match(control("restore", backup.file), /Restored into data/);
  const restored = await serve(t, { set });
  assert.deepEqual(await belongings(restored, names), had);
  assert.ok((await cashOf(restored)) < sent, "the load went on past the backup's moment");
  const { books } = JSON.parse(control("verify", backup.file, "--json"));
  const now = await audited(restored);
  for (const asset of ["iron_sword", "955", "instant_hatch"]) assert.deepEqual(now[asset], books[asset]);
  for (const { name } of [...resting, ...bots.bots.map(({ player }) => player)]) {
    const player = await restored.connect(
      (await restored.post("/api/logins", { name, password: PASSWORD })).body.token,
    );
    await player.call("colony.enter", { colony: (await player.call("colony.list")).colonies[0].colony });
  }
});

/** The shipped Caddyfile, for localhost, with a certificate of Caddy's own that is installed nowhere. */
async function startCaddy(t, server) {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  const site = fs
    .readFileSync(inRoot("usr/share/doc/gristmill/Caddyfile"), "utf8")
    .replace("\ngame.example {", `\nlocalhost:${port} {`)
    .replace(":7777", `:${server.port}`);
  const file = path.join(folder, "Caddyfile");
  fs.writeFileSync(
    file,
    `{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n${site}`,
  );
  const env = { PATH: process.env.PATH, HOME: folder };
  const caddy = spawn("caddy", ["run", "--config", file], { env, stdio: "ignore" });
  t.after(() => caddy.kill("SIGKILL"));
  const authority = path.join(folder, ".local/share/caddy/pki/authorities/local/root.crt");
  await until(() => fs.existsSync(authority), "Caddy's certificate");
  const tls = () => ({ ca: fs.readFileSync(authority), family: 4 });
  const ask = (route, { body, ...options } = {}) =>
    new Promise((resolve, reject) =>
      https
        .request(
          `https://localhost:${port}${route}`,
          { ...tls(), method: body ? "POST" : "GET", ...options },
          (answer) => resolve(answer.resume()),
        )
        .on("error", reject)
        .end(JSON.stringify(body)),
    );
  await until(() => ask("/healthz").catch(() => false), "Caddy to answer");
  const connect = (options) => {
    const socket = new WebSocket(`wss://localhost:${port}/ws`, {
      ...tls(),
      origin: `https://localhost:${port}`,
      ...options,
    });
    t.after(() => socket.terminate());
    return once(socket, "message").then(
      ([text]) => JSON.parse(text).event,
      ({ message }) => message,
    );
  };
  return { ask, connect };
}

test("through Caddy, cookies are secure, sockets work, and each client has its own address", async (t) => {
  const server = await serve(t, { dev: false, set: { "server.connections_per_address": 1 } });
  const { ask, connect } = await startCaddy(t, server);
  const cookies = [];
  for (const name of ["Ada", "Bram"]) {
    const { headers } = await ask("/api/accounts", { body: { name, password: PASSWORD } });
    assert.match(headers["set-cookie"][0], /; HttpOnly; SameSite=Lax; Secure$/);
    assert.match(headers["strict-transport-security"], /max-age/);
    cookies.push(headers["set-cookie"][0].split(";")[0]);
  }
  const from = (localAddress, cookie, more) => ({ localAddress, headers: { cookie, ...more } });
  assert.equal(await connect(from("127.0.0.2", cookies[0])), "hello");
  assert.match(await connect(from("127.0.0.2", cookies[1], { "x-forwarded-for": "127.0.0.9" })), /429/);
  assert.match(await connect({ ...from("127.0.0.3", cookies[1]), origin: "https://elsewhere.example" }), /403/);
  assert.equal(await connect(from("127.0.0.3", cookies[1])), "hello");
  assert.equal((await ask("/metrics")).statusCode, 403);
});

test("gristmillctl gives a subcommand the service's key and settings", async (t) => {
  const { asked, set } = await model(t, "anthropic");
  const file = inRoot("etc/gristmill/environment");
  const shipped = fs.readFileSync(file, "utf8");
  t.after(() => fs.writeFileSync(file, shipped));
  const options = Object.entries(set).map(([key, value]) => `--set ${key}=${value} `);
  const edited = shipped.replace("#ANTHROPIC_API_KEY=", `ANTHROPIC_API_KEY=${KEY}`);
  fs.writeFileSync(file, edited.replace('OPTIONS="', `OPTIONS="${options.join("")}`));
  const ask = (...args) => promisify(execFile)(inRoot("usr/sbin/gristmillctl"), args);
  assert.match((await ask("doctor", "ai")).stdout, /^fine +model: /m);
  assert.match((await ask("visitor", "preview", "--count", "1")).stdout, /by anthropic/);
  assert.equal(asked.length, 1);
});

test("installing again keeps the admin's edits, and purging keeps the store", async (t) => {
  await (await serve(t)).stop();
  const edited = [inRoot("etc/gristmill/environment"), path.join(HOME, "scripts/lottery/init.lua")];
  for (const file of edited) fs.appendFileSync(file, "\n\n\n");
  dpkg("--install", deb);
  await (await serve(t)).stop();
  for (const file of edited) assert.match(fs.readFileSync(file, "utf8"), /\n\n\n$/);
  dpkg("--purge", "gristmill");
  assert.deepEqual(
    [fs.existsSync(inRoot("usr/bin/gristmill")), fs.existsSync(path.join(HOME, "data/data.mdb"))],
    [false, true],
  );
});
