// One WebSocket at a time, reopened until it is told to stop.
import { accounts } from "./accounts";
import { backoffMs } from "./backoff";

export type CloseReason = "lost" | "replaced" | "dismissed" | "logged_out" | "expired";

interface Listener {
  message(text: string): void;
  /** After `lost` it reconnects by itself; after any other reason it has stopped. */
  closed(reason: CloseReason): void;
}

const FINAL_CODES: Record<number, CloseReason> = { 4001: "replaced", 4002: "logged_out", 4003: "dismissed" };
const FLOODED = 1008;
const FLOOD_PENALTY = 4;
const PULSE_MS = 10_000;
const SILENT_PULSES_ALLOWED = 3;

export class Socket {
  private socket?: WebSocket;
  private failures = 0;
  private silentPulses = 0;
  private retryTimer?: number;
  private pulseTimer?: number;

  constructor(private readonly listener: Listener) {}

  open(): void {
    this.close();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.silentPulses = 0;
      this.listener.message(data);
    };
    socket.onclose = ({ code }) => this.ended(code);
    this.socket = socket;
    this.silentPulses = 0;
    this.pulseTimer = setInterval(() => this.pulse(), PULSE_MS);
  }

  close(): void {
    clearTimeout(this.retryTimer);
    clearInterval(this.pulseTimer);
    this.retryTimer = undefined;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  /** Whether it was open, and so took the message. */
  send(message: object): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** The connection has proved itself, so the next loss is retried promptly. */
  markHealthy(): void {
    this.failures = 0;
  }

  /** Gives this connection up, and tries another after a wait. */
  retry(): void {
    this.close();
    this.retryTimer = setTimeout(() => void this.reopen(), backoffMs(this.failures++));
    this.listener.closed("lost");
  }

  private ended(code: number): void {
    const final = FINAL_CODES[code];
    if (final) return this.stop(final);
    if (code === FLOODED) this.failures += FLOOD_PENALTY;
    this.retry();
  }

  private stop(reason: CloseReason): void {
    this.close();
    this.listener.closed(reason);
  }

  // A browser hides the status of a refused upgrade, so only HTTP can tell an expired login from an outage.
  private async reopen(): Promise<void> {
    const timer = this.retryTimer;
    const me = await accounts.me();
    if (timer !== this.retryTimer) return;
    if (!me.ok) this.retry();
    else if (me.result.player) this.open();
    else this.stop("expired");
  }

  // A link that dies without a close frame, as when a laptop changes network, would otherwise look open for minutes.
  private pulse(): void {
    if (this.silentPulses >= SILENT_PULSES_ALLOWED) return this.retry();
    if (this.silentPulses++ > 0) this.send({ id: "pulse", op: "ping" });
  }
}
