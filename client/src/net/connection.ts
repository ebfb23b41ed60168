// Requests, replies and events over a socket that comes and goes.
import { backoffMs } from "./backoff";
import type { Events, Reply } from "./protocol";
import { Socket, type CloseReason } from "./socket";

interface Request {
  message: { id: number; op: string; args: object; key?: string };
  madeAt: number;
  timesBusy: number;
  busyTimer?: number;
  settle(reply: Reply): void;
}

type Signals = Events & { closed: CloseReason };
type Incoming = { event: keyof Events; data: Events[keyof Events] } | ({ id: unknown } & Reply);

const DISCONNECTED: Reply<never> = { ok: false, error: { code: "disconnected" } };
const BUSY_RETRIES = 4;
// The server forgets a key after an hour, and would then run the command a second time.
const RESEND_WITHIN_MS = 55 * 60_000;

// crypto.randomUUID is missing on plain-http origins.
function newKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  private readonly socket = new Socket({
    message: (text) => this.receive(JSON.parse(text) as Incoming),
    closed: (reason) => this.closed(reason),
  });
  private readonly listeners = new Map<keyof Signals, Set<(data: never) => void>>();
  private readonly unanswered = new Map<unknown, Request>();
  private nextId = 1;
  private resumed = false;

  constructor() {
    this.on("outcome", (outcome) => {
      const request = [...this.unanswered.values()].find(({ message }) =>
        outcome.key ? message.key === outcome.key : message.id === outcome.id,
      );
      if (request) this.finish(request, outcome);
    });
  }

  open(): void {
    this.socket.open();
  }

  close(): void {
    this.socket.close();
    this.closed("logged_out");
  }

  retry(): void {
    this.socket.retry();
  }

  /** Sends the commands that are waiting. They may depend on the room, so call it once the player is back there. */
  resume(): void {
    this.resumed = true;
    this.socket.markHealthy();
    for (const request of this.unanswered.values()) {
      if (!request.message.key) continue;
      if (Date.now() - request.madeAt < RESEND_WITHIN_MS) this.socket.send(request.message);
      else this.finish(request, DISCONNECTED);
    }
  }

  /** Returns a function that stops listening. */
  on<Name extends keyof Signals>(name: Name, listener: (data: Signals[Name]) => void): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** A request that reads, or that affects only this connection. It fails as `disconnected` if the link drops. */
  ask<Result>(op: string, args: object = {}): Promise<Reply<Result>> {
    return this.request(op, args);
  }

  /** A request that changes the game. It takes effect once, however often the link drops before the answer. */
  command<Result>(op: string, args: object = {}): Promise<Reply<Result>> {
    return this.request(op, args, newKey());
  }

  /** A message that gets no reply, and is dropped while the link is down. */
  tell(op: string, args: object): void {
    if (this.resumed) this.socket.send({ op, args });
  }

  private request<Result>(op: string, args: object, key?: string): Promise<Reply<Result>> {
    return new Promise((resolve) => {
      const request: Request = {
        message: { id: this.nextId++, op, args, key },
        madeAt: Date.now(),
        timesBusy: 0,
        settle: (reply) => resolve(reply as Reply<Result>),
      };
      this.unanswered.set(request.message.id, request);
      if (!key && !this.socket.send(request.message)) this.finish(request, DISCONNECTED);
      if (key && this.resumed) this.socket.send(request.message);
    });
  }

  private receive(incoming: Incoming): void {
    if ("event" in incoming) return this.emit(incoming.event, incoming.data);
    const request = this.unanswered.get(incoming.id);
    const code = incoming.ok ? undefined : incoming.error.code;
    if (!request || code === "pending") return;
    if (code === "busy" && request.timesBusy < BUSY_RETRIES) {
      request.busyTimer = setTimeout(() => this.socket.send(request.message), backoffMs(request.timesBusy++));
    } else {
      this.finish(request, incoming);
    }
  }

  private finish(request: Request, reply: Reply): void {
    clearTimeout(request.busyTimer);
    this.unanswered.delete(request.message.id);
    request.settle(reply);
  }

  private closed(reason: CloseReason): void {
    this.resumed = false;
    // The next login may be someone else's, who must not inherit these commands.
    const loginEnded = reason === "logged_out" || reason === "expired";
    for (const request of this.unanswered.values()) {
      clearTimeout(request.busyTimer);
      if (loginEnded || !request.message.key) this.finish(request, DISCONNECTED);
    }
    this.emit("closed", reason);
  }

  private emit<Name extends keyof Signals>(name: Name, data: Signals[Name]): void {
    for (const listener of this.listeners.get(name) ?? []) listener(data as never);
  }
}

export const connection = new Connection();
