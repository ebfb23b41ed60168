// Real nginx, HAProxy and Caddy on loopback, with the configs that the docs and the package give.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { text as readAll } from "node:stream/consumers";
import WebSocket from "ws";
import { PASSWORD, ROOT } from "./server.mjs";
import { until } from "./until.mjs";

const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");
const documented = (language) => new RegExp(`\`\`\`${language}\n([^\`]+)`).exec(read("docs/proxies.md"))[1];

/** Each gives its config for `{ port, tls, folder }`, and the command that runs a file of it. */
const PROGRAMS = {
  nginx: {
    config: ({ port, tls, folder }) =>
      `daemon off; master_process off; pid ${folder}/pid; events {}
      http { access_log off;
      ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${folder};`).join(" ")}
      ${documented("nginx")} }`
        .replace("443 ssl", `127.0.0.1:${port}${tls ? " ssl" : ""}`)
        .replace(tls ? /\/etc\/\S+\.pem/g : /ssl_certificate.*/g, tls ? `${folder}/site.pem` : ""),
    command: (file) => ["nginx", "-e", "stderr", "-c", file],
  },
  haproxy: {
    config: ({ port, tls, folder }) =>
      `global\n maxconn 100\n nbthread 1\n${documented("haproxy")}`.replace(
        /bind .*/,
        `bind 127.0.0.1:${port}${tls ? ` ssl crt ${folder}/site.pem` : ""}`,
      ),
    command: (file) => ["haproxy", "-db", "-f", file],
  },
  caddy: {
    config: ({ port, tls, folder }) =>
      `{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}\n${read("packaging/Caddyfile")}`.replace(
        "\ngame.example {",
        `\n:${port} {${tls ? `\ntls ${folder}/site.pem ${folder}/site.pem` : ""}`,
      ),
    command: (file) => ["caddy", "run", "--adapter", "caddyfile", "--config", file],
  },
};

let certificate;

/** A key and a certificate for 127.0.0.1, which only these tests trust. */
export function selfSigned() {
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=test
    -addext subjectAltName=IP:127.0.0.1`.split(/\s+/);
  return (certificate ??= execFileSync("openssl", args, { encoding: "utf8", stdio: "pipe" }));
}

async function freePort() {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Puts a proxy in front of `upstream`, a server or another proxy. `edit` changes the text of its config. */
export async function startProxy(t, name, upstream, { tls = false, edit = (config) => config } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-proxy-"));
  const port = await freePort();
  const file = path.join(folder, "config");
  if (tls) fs.writeFileSync(path.join(folder, "site.pem"), selfSigned());
  fs.writeFileSync(file, edit(PROGRAMS[name].config({ port, tls, folder }).replace(":7777", `:${upstream.port}`)));
  const [program, ...args] = PROGRAMS[name].command(file);
  const child = spawn(program, args, { env: { PATH: process.env.PATH, HOME: folder } });
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  await once(child, "spawn");
  const exited = once(child, "close");
  t.after(async () => {
    child.kill("SIGKILL");
    await exited;
    fs.rmSync(folder, { recursive: true, force: true });
  });
  const proxy = new Site(t, port, tls);
  await until(() => child.exitCode !== null || proxy.ask("/healthz").catch(() => false), `${name} to answer`);
  if (child.exitCode !== null) throw new Error(`${name} exited:\n${log}`);
  return Object.assign(proxy, { pid: child.pid });
}

/** A port as a browser meets it. Each method takes `from`, a loopback address to call from, and more `headers`. */
export class Site {
  constructor(t, port, tls = false) {
    Object.assign(this, { t, port, tls, url: `${tls ? "https" : "http"}://127.0.0.1:${port}` });
  }

  #options({ from, headers }) {
    return { localAddress: from, headers: { origin: this.url, ...headers }, ca: this.tls ? selfSigned() : undefined };
  }

  async ask(route, { body, ...options } = {}) {
    const method = body ? "POST" : "GET";
    const request = (this.tls ? https : http).request(this.url + route, { method, ...this.#options(options) });
    const [response] = await once(request.end(JSON.stringify(body)), "response");
    return { status: response.statusCode, headers: response.headers, text: await readAll(response) };
  }

  /** The answer, and the `cookie` to send back. */
  async signUp(name, options) {
    const answer = await this.ask("/api/accounts", { body: { name, password: PASSWORD }, ...options });
    return { ...answer, cookie: answer.headers["set-cookie"]?.[0].split(";")[0] };
  }

  /** The data of the `hello` event, or the status with which the upgrade was refused. */
  connect(cookie, { headers, ...options } = {}) {
    const address = `${this.url.replace("http", "ws")}/ws`;
    const socket = new WebSocket(address, this.#options({ ...options, headers: { cookie, ...headers } }));
    this.t.after(() => socket.on("error", () => {}).terminate());
    return once(socket, "message").then(
      ([text]) => JSON.parse(text).data,
      ({ message }) => Number(/response: (\d+)/.exec(message)?.[1] ?? message),
    );
  }
}
