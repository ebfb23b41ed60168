// E in the quarry: does the nearest verb once, or for as long as it is held if that verb repeats.
import { connection } from "../../net/connection";
import { explainRefusal } from "../../state/language";
import { ownTheft } from "../../state/mining";
import { notify } from "../../state/notices";
import { link } from "../../state/player";
import type { Walker } from "../walker";
import { nearestVerb, type Verb } from "./verbs";

// Thieves run and rocks break while a request is on its way, which is not worth a toast.
const MISSES = ["too_far", "too_soon", "rock_broken", "not_a_thief", "disconnected"];

export class Pickaxe {
  private held = false;
  private tapped = false;
  private busy = false;

  constructor(private readonly walker: Walker) {}

  verb(): Verb | undefined {
    const place = this.walker.advance();
    return place && nearestVerb(place);
  }

  setHeld(held: boolean): void {
    this.held = held;
    this.tapped ||= held;
    this.work();
  }

  work(): void {
    if (!this.held && ownTheft()?.carrying === false) connection.tell("quarry.release", {});
    if (this.busy || !(this.tapped || this.held)) return;
    const verb = link.get() === "online" ? this.verb() : undefined;
    if (verb && (this.tapped || verb.repeatMs !== undefined)) void this.perform(verb);
    this.tapped = false;
  }

  private async perform({ run, repeatMs = 0 }: Verb): Promise<void> {
    this.busy = true;
    this.walker.report();
    const readyAt = performance.now() + repeatMs;
    const reply = await run();
    if (reply && !reply.ok && !MISSES.includes(reply.error.code)) {
      notify(explainRefusal(reply.error), "bad");
      this.held = false;
    }
    setTimeout(() => {
      this.busy = false;
      if (repeatMs) this.work();
    }, readyAt - performance.now());
  }
}
