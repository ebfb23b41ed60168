// A player's WebSocket connection.
import { once } from "node:events";
import WebSocket from "ws";
import { until } from "./until.mjs";

export class Player {
  /** Events that `event` has not taken yet, and replies that match no request. */
  inbox = [];
  /** Where the server last put their avatar, or walk.mjs took it. */
  at = undefined;
  #waiting = new Map();
  #nextId = 1;

  constructor(socket, token) {
    this.socket = socket;
    this.token = token;
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      if (message.event === "avatar.placed") this.at = message.data;
      const waiting = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (waiting) waiting(message);
      else this.inbox.push(message);
    });
    socket.on("error", () => {});
    /** Resolves to the close code. */
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    this.closed.then(() => this.#waiting.forEach((waiting) => waiting({ ok: false, error: { code: "disconnected" } })));
  }

  static async connect(url, token) {
    const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, { headers: { authorization: `Bearer ${token}` } });
    const player = new Player(socket, token);
    await once(socket, "open");
    Object.assign(player, (await player.event("hello")).player);
    return player;
  }

  /** The whole reply, or the error `disconnected`. */
  request(op, args, key) {
    if (this.socket.readyState !== WebSocket.OPEN)
      return Promise.resolve({ ok: false, error: { code: "disconnected" } });
    const id = this.#nextId++;
    this.socket.send(JSON.stringify({ id, op, args, key }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** The result of a request that must succeed. */
  async call(op, args, key) {
    const reply = await this.request(op, args, key);
    if (!reply.ok) throw new Error(`${op} failed: ${JSON.stringify(reply.error)}`);
    return reply.result;
  }

  /** The error of a request that must fail. */
  async refused(op, args, key) {
    const reply = await this.request(op, args, key);
    if (reply.ok) throw new Error(`${op} succeeded: ${JSON.stringify(reply.result)}`);
    return reply.error;
  }

  /** Sends without an id. */
  send(op, args) {
    this.socket.send(JSON.stringify({ op, args }));
  }

  /** Takes the oldest event of that name whose data passes `matches`, waiting for one if need be. */
  async event(name, matches = () => true) {
    const found = await until(() => this.inbox.find((m) => m.event === name && matches(m.data)), `a ${name} event`);
    this.inbox.splice(this.inbox.indexOf(found), 1);
    return found.data;
  }

  /** Takes the data of every event of that name that the server has queued so far. */
  async events(name) {
    await this.call("ping");
    const found = this.inbox.filter((message) => message.event === name);
    this.inbox = this.inbox.filter((message) => message.event !== name);
    return found.map((message) => message.data);
  }
}
