// Stands between one server and its database, so that a test can break the wire at a chosen statement.
import { once } from "node:events";
import net from "node:net";

export class Relay {
  #sockets = new Set();
  #trap;
  #cut = false;
  #stall;

  static async start(t, database) {
    const relay = new Relay();
    const listener = net.createServer((server) => relay.#join(server, database.port)).listen(0, "127.0.0.1");
    await once(listener, "listening");
    t.after(() => {
      listener.close();
      relay.cut();
    });
    relay.url = database.url.replace(`:${database.port}/`, `:${listener.address().port}/`);
    return relay;
  }

  #join(server, port) {
    if (this.#cut) return server.destroy();
    const database = net.connect(port, "127.0.0.1");
    let sprung;
    for (const socket of [server, database]) {
      this.#sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => [server, database].forEach((each) => each.destroy()));
    }
    server.on("data", (bytes) => {
      if (this.#stall?.pattern.test(bytes.toString())) return this.#stall.resolve();
      const step = /\{"ranges".*"writes".*\}/s.exec(bytes.toString())?.[0];
      if (step && this.#trap?.pattern.test(step)) sprung = { ...this.#trap, step };
      if (sprung && !sprung.arrives) this.#spring(sprung);
      else database.write(bytes);
    });
    database.on("data", (bytes) => {
      // Z is the database saying that it is ready for more, which it is only after the commit.
      if (!sprung) server.write(bytes);
      else if (bytes.at(-6) === "Z".charCodeAt(0)) this.#spring(sprung);
    });
  }

  #spring({ resolve, step }) {
    this.#trap = undefined;
    this.cut();
    resolve(step);
  }

  /** Cuts the wire at the next write that matches, after it `arrives` or else before. Gives the write. */
  cutAt(pattern, { arrives }) {
    return new Promise((resolve) => (this.#trap = { pattern, arrives, resolve }));
  }

  /** Swallows each statement that matches, and leaves the wire up. Resolves at the first. */
  stallAt(pattern) {
    return new Promise((resolve) => (this.#stall = { pattern, resolve }));
  }

  cut() {
    this.#cut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    this.#cut = false;
    this.#stall = undefined;
  }
}
