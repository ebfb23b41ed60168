// What E does: strikes the nearest goblin or else gathers from the nearest node for as long as it is held, or uses the
// nearest prop once.
import { connection } from "../../net/connection";
import type { Goblin } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { canStrike, nearestGoblin } from "../../state/fighting";
import { toastRefusal } from "../../state/notices";
import { link } from "../../state/player";
import { openWindowIfOffered } from "../../state/screens";
import { nearestUsable, type Thing } from "../../state/things";
import type { Walker } from "../walker";

// The server measures from a rounded position.
export const REACH_MARGIN = 0.02;
const MISS_MS = 150;

export class Hands {
  private held = false;
  private repeating = false;
  /** A tap that came while the last use was still cooling down. */
  private tapped = false;
  private busy = false;
  /** Apart from `busy`, so that a swing at a tree never delays one at a goblin. */
  private striking = false;

  constructor(private readonly walker: Walker) {}

  foe(): Goblin | undefined {
    const place = this.walker.advance();
    return place && canStrike()
      ? nearestGoblin(place, (catalog.get()?.colony.strike_reach ?? 0) - REACH_MARGIN)
      : undefined;
  }

  target(): Thing | undefined {
    if (this.foe()) return;
    const place = this.walker.advance();
    return place && nearestUsable(place, (catalog.get()?.colony.reach ?? 0) - REACH_MARGIN);
  }

  setHeld(held: boolean): void {
    this.held = this.repeating = held;
    this.tapped ||= held;
    this.work();
  }

  work(): void {
    const foe = link.get() === "online" ? this.foe() : undefined;
    if (foe) {
      if (!this.striking && (this.tapped || this.held)) void this.strike(foe);
      return;
    }
    if (this.busy || !(this.tapped || this.repeating)) return;
    const target = link.get() === "online" ? this.target() : undefined;
    if (target && (this.tapped || target.type === "node")) void this.use(target);
    this.tapped = false;
  }

  // A refusal is a miss, since goblins move and fall while the request is on its way, so it is not worth a toast.
  private async strike({ id }: Goblin): Promise<void> {
    this.striking = true;
    this.tapped = false;
    this.walker.report();
    const reply = await connection.ask("colony.strike", { goblin: id });
    setTimeout(
      () => {
        this.striking = false;
        this.work();
      },
      reply.ok ? catalog.get()?.colony.strike_cooldown_ms : MISS_MS,
    );
  }

  // The cooldown is counted from the reply, so two requests never reach the server closer together than it allows.
  private async use({ type, id }: Thing): Promise<void> {
    if (type === "visitor") {
      this.repeating = false;
      return openWindowIfOffered("colony.visitor", { visitor: id });
    }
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
