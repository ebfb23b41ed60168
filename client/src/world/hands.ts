// What E does: gathers from the nearest node for as long as it is held, or uses the nearest prop once.
import { connection } from "../net/connection";
import { catalog } from "../state/catalog";
import { toastRefusal } from "../state/notices";
import { link } from "../state/player";
import { nearestUsable, type Thing } from "../state/things";
import type { Walker } from "./walker";

// The server measures from a rounded position.
const REACH_MARGIN = 0.02;

export class Hands {
  private repeating = false;
  /** A tap that came while the last use was still cooling down. */
  private tapped = false;
  private busy = false;

  constructor(private readonly walker: Walker) {}

  target(): Thing | undefined {
    const place = this.walker.advance();
    return place && nearestUsable(place, (catalog.get()?.colony.reach ?? 0) - REACH_MARGIN);
  }

  setHeld(held: boolean): void {
    this.repeating = held;
    this.tapped ||= held;
    this.work();
  }

  work(): void {
    if (this.busy || !(this.tapped || this.repeating)) return;
    const target = link.get() === "online" ? this.target() : undefined;
    if (target && (this.tapped || target.type === "node")) void this.use(target);
    this.tapped = false;
  }

  // The cooldown is counted from the reply, so two requests never reach the server closer together than it allows.
  private async use({ type, id }: Thing): Promise<void> {
    this.busy = true;
    this.walker.report();
    const isNode = type === "node";
    const reply = await toastRefusal(
      isNode ? connection.command("colony.harvest", { node: id }) : connection.command("prop.use", { prop: id }),
    );
    if (!reply.ok || !isNode) this.repeating = false;
    const cooldownMs = isNode ? catalog.get()?.colony.harvest_cooldown_ms : 0;
    setTimeout(() => {
      this.busy = false;
      this.work();
    }, cooldownMs);
  }
}
