// Firefox and WebKitGTK, as Debian ships them, each behind the same three calls: `open`, `run` and `act`.
// Playwright drives only its own builds of them, so this speaks WebDriver: BiDi to Firefox, and HTTP to WebKit's driver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import WebSocket from "ws";
import { freePort } from "../support/postgres.mjs";
import { until } from "../support/until.mjs";

/** A program with a home of its own, which ends with the test, as do its children. `heard` waits for its output. */
function start(t, program, args, env = {}) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-browser-"));
  const child = spawn(program, args(home), { detached: true, env: { PATH: process.env.PATH, HOME: home, ...env } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (bytes) => (output += bytes));
  t.after(async () => {
    if (child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    }
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return { heard: async (pattern) => (await until(() => pattern.exec(output), `${program} to start`))[1] };
}

/** Neither has WebGL without a screen. */
async function startScreen(t) {
  const screen = start(t, "Xvfb", () => ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "900x700x24"]);
  return { DISPLAY: `:${await screen.heard(/^(\d+)$/m)}`, LIBGL_ALWAYS_SOFTWARE: "1" };
}

const source = (body, argument) =>
  `(async () => JSON.stringify((await (${body})(${JSON.stringify(argument)})) ?? null))()`;

// With no names to look up, it reaches nothing but the server's address.
const FIREFOX_PREFERENCES = { "network.dns.disabled": true, "network.proxy.type": 0, "webgl.force-enabled": true };

export async function firefox(t) {
  const args = (home) => {
    const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    fs.writeFileSync(path.join(home, "user.js"), lines.join(""));
    return ["--no-remote", "--profile", home, "--remote-debugging-port", "0", "--width", "900", "--height", "700"];
  };
  const address = await start(t, "firefox-esr", args, await startScreen(t)).heard(/BiDi listening on (ws:\S+)/);
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  socket.on("error", () => {});
  const waiting = new Map();
  socket.on("message", (text) => waiting.get(JSON.parse(text).id)?.(JSON.parse(text)));

  async function call(method, params) {
    const id = waiting.size;
    socket.send(JSON.stringify({ id, method, params }));
    const { result, error, message } = await new Promise((resolve) => waiting.set(id, resolve));
    if (error || result.exceptionDetails) throw new Error(`${method}: ${message ?? result.exceptionDetails.text}`);
    return result;
  }

  const { capabilities } = await call("session.new", { capabilities: {} });
  const [{ context }] = (await call("browsingContext.getTree", {})).contexts;
  return {
    version: capabilities.browserVersion,
    open: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    async run(body, argument) {
      const expression = source(body, argument);
      return JSON.parse(
        (await call("script.evaluate", { expression, target: { context }, awaitPromise: true })).result.value,
      );
    },
    act: (actions) => call("input.performActions", { context, actions }),
  };
}

export async function webkit(t) {
  const port = await freePort();
  start(t, "WebKitWebDriver", () => [`--port=${port}`], await startScreen(t));
  const base = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${base}/status`).catch(() => false), "WebKit's driver to start");

  async function call(route, body) {
    const { value } = await (await fetch(base + route, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }

  const { sessionId, capabilities } = await call("/session", { capabilities: {} });
  const session = `/session/${sessionId}`;
  return {
    version: capabilities.browserVersion,
    open: (url) => call(`${session}/url`, { url }),
    run: async (body, argument) =>
      JSON.parse(await call(`${session}/execute/sync`, { script: `return ${source(body, argument)}`, args: [] })),
    act: (actions) => call(`${session}/actions`, { actions }),
  };
}
