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
// A phone changes network often, and may be told nothing of it.
const IS_HANDHELD = matchMedia("(pointer: coarse)").matches;
const PULSE_MS = { handheld: 2500, longest: 10_000 };
const PROOF_MS = 2000;
const SILENT_PULSES_ALLOWED = 3;

export class Socket {
  private socket?: WebSocket;
  private failures = 0;
  private silentPulses = 0;
  private retryTimer?: number;
  private pulseTimer?: number;
  private proofTimer?: number;

  constructor(private readonly listener: Listener) {
    const wake = () => this.wake();
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  open(): void {
    this.close();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.silentPulses = 0;
      clearTimeout(this.proofTimer);
      this.listener.message(data);
    };
    socket.onclose = ({ code }) => this.ended(code);
    this.socket = socket;
    this.silentPulses = 0;
    this.pulseTimer = setInterval(() => this.pulse(), this.pulseMs());
  }

  close(): void {
    clearTimeout(this.retryTimer);
    clearInterval(this.pulseTimer);
    clearTimeout(this.proofTimer);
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
  retry(waitMs = backoffMs(this.failures)): void {
    this.close();
    this.failures++;
    this.retryTimer = setTimeout(() => void this.reopen(), waitMs);
    this.listener.closed("lost");
  }

  // After a sleep or on another network, a wait is pointless, and a socket that looks open must prove that it is.
  private wake(): void {
    if (this.retryTimer !== undefined) {
      this.failures = 0;
      this.retry(0);
    } else if (this.socket) {
      this.send({ id: "pulse", op: "ping" });
      clearTimeout(this.proofTimer);
      this.proofTimer = setTimeout(() => this.retry(0), PROOF_MS);
    }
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
    // A phone in a pocket would take the game away from its owner at another screen. It comes back as it wakes.
    if (IS_HANDHELD && document.hidden) return;
    const timer = this.retryTimer;
    const me = await accounts.me();
    if (timer !== this.retryTimer) return;
    if (!me.ok) this.retry();
    else if (me.result.player) this.open();
    else this.stop("expired");
  }

  // A link that keeps failing may only be slow, so each failure gives the next one longer.
  private pulseMs(): number {
    return IS_HANDHELD ? Math.min(PULSE_MS.longest, PULSE_MS.handheld * Math.max(1, this.failures)) : PULSE_MS.longest;
  }

  // A link that dies without a close frame, as when a laptop changes network, would otherwise look open for minutes.
  private pulse(): void {
    if (this.silentPulses >= SILENT_PULSES_ALLOWED) return this.retry();
    if (this.silentPulses++ > 0) this.send({ id: "pulse", op: "ping" });
  }
}
