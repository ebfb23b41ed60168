// SeaweedFS, a real S3 server, on loopback. tools/setup.sh installs it.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { ROOT } from "./server.mjs";
import { until } from "./until.mjs";

export const CREDENTIALS = { AWS_ACCESS_KEY_ID: "gristmill-test", AWS_SECRET_ACCESS_KEY: "a-secret/for+tests" };

const PORTS = ["master", "volume", "filer", "s3"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => net.createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

export class Seaweed {
  log = "";
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), "seaweed-"));
  #process;

  /** It has one bucket, `game`. Call `stop` at the end. */
  static async start() {
    const seaweed = new Seaweed();
    await seaweed.#start();
    return seaweed;
  }

  async #start() {
    const ports = await freePorts(PORTS.length);
    this.ports = Object.fromEntries(PORTS.map((name, i) => [name, ports[i]]));
    const credentials = [{ accessKey: CREDENTIALS.AWS_ACCESS_KEY_ID, secretKey: CREDENTIALS.AWS_SECRET_ACCESS_KEY }];
    const identities = [{ name: "test", credentials, actions: ["Admin", "Read", "List", "Write"] }];
    fs.writeFileSync(path.join(this.#folder, "s3.json"), JSON.stringify({ identities }));
    const flags = {
      ...this.ports,
      dir: ".",
      ip: "127.0.0.1",
      "ip.bind": "127.0.0.1",
      "master.peers": "none",
      "master.telemetry": false,
      "master.volumeSizeLimitMB": 256,
      "volume.max": 32,
      "filer.localSocket": path.join(this.#folder, "filer.sock"),
      s3: true,
      "s3.config": "s3.json",
      "s3.ip.bind": "127.0.0.1",
      "s3.localSocket": path.join(this.#folder, "s3.sock"),
      "s3.port.iceberg": 0,
    };
    const words = ["server", ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)];
    this.#process = spawn(path.join(ROOT, "build/seaweedfs/bin/weed"), words, { cwd: this.#folder });
    this.exited = once(this.#process, "close");
    for (const output of [this.#process.stdout, this.#process.stderr])
      output.on("data", (bytes) => (this.log += bytes));
    await until(async () => {
      if (this.#process.exitCode !== null) throw new Error(`SeaweedFS exited:\n${this.log}`);
      await this.#signed("PUT", "game");
      return this.#signed("PUT", "game/ready", "--data", "x");
    }, "SeaweedFS");
  }

  /** Through the curl program, which shares no code of Gristmill's. Gives whether it succeeded. */
  #signed(method, name, ...more) {
    const user = `${CREDENTIALS.AWS_ACCESS_KEY_ID}:${CREDENTIALS.AWS_SECRET_ACCESS_KEY}`;
    const signing = [
      "--aws-sigv4",
      "aws:amz:us-east-1:s3",
      "--user",
      user,
      "-H",
      "x-amz-content-sha256: UNSIGNED-PAYLOAD",
    ];
    const url = `http://127.0.0.1:${this.ports["s3.port"]}/${name}`;
    return promisify(execFile)("curl", ["-fs", "-m", "20", ...signing, "-X", method, ...more, url]).then(
      () => true,
      () => false,
    );
  }

  /** The object or folder at that path in the bucket, by SeaweedFS's own interface. */
  filer(name, options) {
    return fetch(`http://127.0.0.1:${this.ports["filer.port"]}/buckets/game/${name}`, options);
  }

  /** The paths of all objects below a folder. */
  async objects(folder) {
    const page = await this.filer(`${folder}/?limit=10000`, { headers: { accept: "application/json" } });
    const entries = page.ok ? ((await page.json()).Entries ?? []) : [];
    const found = entries.map(({ FullPath, Mode }) => {
      const name = FullPath.replace("/buckets/game/", "");
      return Mode & (1 << 31) ? this.objects(name) : name;
    });
    return (await Promise.all(found)).flat();
  }

  /**
   * A way in that a test can break. `interfere(request)` may give `[status, body]` to answer in SeaweedFS's place, "drop"
   * to hang up, "drop answer" to do so once the request has had its effect, or "hang".
   */
  async gate(t, folder) {
    const gate = { requests: [], interfere: () => undefined };
    const listener = http.createServer(async (request, response) => {
      const { method, url, headers } = request;
      const body = await buffer(request).catch(() => null);
      const verdict = body && gate.interfere(request);
      gate.requests.push({ method, url, bytes: body?.length });
      if (!body || verdict === "drop") return request.socket.destroy();
      if (verdict === "hang") return;
      if (Array.isArray(verdict)) return response.writeHead(verdict[0]).end(verdict[1]);
      const onward = { host: "127.0.0.1", port: this.ports["s3.port"], method, path: url, headers };
      http
        .request(onward, (answer) => {
          if (verdict === "drop answer") return request.socket.destroy();
          answer.pipe(response.writeHead(answer.statusCode, answer.headers));
        })
        .on("error", () => request.socket.destroy())
        .end(body);
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    gate.close = () => {
      listener.close();
      listener.closeAllConnections();
    };
    t.after(gate.close);
    gate.url = `http://127.0.0.1:${listener.address().port}/game/${folder}`;
    return gate;
  }

  url(folder) {
    return `http://127.0.0.1:${this.ports["s3.port"]}/game/${folder}`;
  }

  async stop() {
    this.#process.kill("SIGKILL");
    await this.exited;
    // No option moves these.
    for (const [socket] of this.log.matchAll(/\/tmp\/seaweedfs-[\w-]+\.sock/g)) fs.rmSync(socket, { force: true });
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }
}
