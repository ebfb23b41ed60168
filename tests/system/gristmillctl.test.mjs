// The packaged gristmillctl under a root of its own, with a script that reports what it was given in gristmill's place.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/server.mjs";

const NOBODY = 65534;
const REPORTER = `#!/bin/sh\nprintf '%s\\n' "$(id -u)" "$HOME" "$ONE" "$TWO" "$THREE" "$@"\n`;

function install(t, environment) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "gristmillctl-")));
  t.after(() => fs.rmSync(root, { recursive: true }));
  fs.chmodSync(root, 0o755);
  for (const folder of ["usr/bin", "usr/sbin", "etc/gristmill", "var/lib/gristmill"])
    fs.mkdirSync(path.join(root, folder), { recursive: true });
  const [program, home] = [path.join(root, "usr/sbin/gristmillctl"), path.join(root, "var/lib/gristmill")];
  fs.copyFileSync(path.join(ROOT, "packaging/gristmillctl"), program);
  fs.writeFileSync(path.join(root, "usr/bin/gristmill"), REPORTER, { mode: 0o755 });
  fs.writeFileSync(path.join(root, "etc/gristmill/environment"), environment, { mode: 0o600 });
  if (process.getuid() === 0) fs.chownSync(home, NOBODY, NOBODY);
  return { home, run: (...args) => execFileSync(program, args, { encoding: "utf8" }).split("\n").slice(0, -1) };
}

test("it runs as the folder's owner, at home there, and reads the environment file as systemd does", (t) => {
  const { home, run } = install(t, "# ONE=no \\\n; nor this\nONE = a $b `c`\r\n\nTWO='d e'\nTHREE=\"f \\\ng\"");
  assert.deepEqual(run(), [`${fs.statSync(home).uid}`, home, "a $b `c`", "d e", "f g"]);
});

test("a subcommand gets the service's settings, and what is typed overrides them", (t) => {
  const options = `--listen 127.0.0.1:1 --set 'exchange.url=host=db password=$x*' --log json --data=elsewhere`;
  const { run } = install(t, `GRISTMILL_OPTIONS="${options}"\n`);
  const common = ["--set=exchange.url=host=db password=$x*", "--data=elsewhere"];
  assert.deepEqual(run("admin", "grant", '{"a": "b c"}').slice(5), ["admin", "grant", '{"a": "b c"}', ...common]);
  assert.deepEqual(run("doctor", "--data", "mine", "--json").slice(5), [
    "doctor",
    ...common,
    "--data",
    "mine",
    "--json",
  ]);
  assert.deepEqual(run("--version").slice(5), ["--version"]);
});

test("a restore that replaces the store stops the service around it", { skip: process.getuid() !== 0 }, (t) => {
  const { home } = install(t, "");
  const root = path.resolve(home, "../../..");
  fs.mkdirSync(path.join(root, "run/systemd/system"), { recursive: true });
  fs.writeFileSync(path.join(root, "usr/bin/systemctl"), '#!/bin/sh\necho "$1"\n', { mode: 0o755 });
  fs.writeFileSync(path.join(root, "usr/bin/gristmill"), '#!/bin/sh\necho "$1"\n');
  const env = { ...process.env, PATH: `${root}/usr/bin:${process.env.PATH}` };
  const run = (...words) => execFileSync(path.join(root, "usr/sbin/gristmillctl"), words, { env, encoding: "utf8" });
  assert.equal(run("restore", "shelf", "--replace"), "stop\nrestore\nstart\n");
  assert.equal(run("restore", "shelf", "--data", "other"), "restore\n");
  assert.equal(run("restore", "--replace", "--help"), "restore\n");
});
