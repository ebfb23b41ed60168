// What colonists with a quirk say of it. One speaks at a time, and only near the player.
import type { Colonist } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { now } from "../frame";
import type { Signs } from "../signs";

const EARSHOT_TILES = 9;
const SPEAKS_SECONDS = 4;
const PAUSE_SECONDS = 8;
const REPEAT_SECONDS = 90;
const BUBBLE_HEIGHT = 1.5;

export interface Speaker {
  colonist: Colonist;
  place: Point;
}

function lineOf({ quirk = "", mood }: Colonist): string | undefined {
  return mood && catalog.get()?.colony?.quirks[quirk]?.[`says_${mood}`];
}

export class Chatter {
  /** When each colonist last said each line. */
  private readonly saidAt = new Map<string, number>();
  private turn = { id: "", text: "", at: -Infinity };

  constructor(private readonly signs: Signs) {}

  draw(inView: Speaker[], player: Point): void {
    if (now() - this.turn.at > SPEAKS_SECONDS + PAUSE_SECONDS) this.chooseSpeaker(inView, player);
    const { id, text, at } = this.turn;
    const speaker = now() - at < SPEAKS_SECONDS && inView.find(({ colonist }) => colonist.id === id);
    if (speaker) this.signs.post({ key: id, style: "speech", text }, speaker.place, BUBBLE_HEIGHT);
  }

  private chooseSpeaker(inView: Speaker[], player: Point): void {
    for (const { colonist, place } of inView) {
      const text = lineOf(colonist);
      const key = `${colonist.id} ${text}`;
      const isHeard = Math.hypot(place.x - player.x, place.y - player.y) < EARSHOT_TILES;
      if (!text || !isHeard || now() - (this.saidAt.get(key) ?? -Infinity) < REPEAT_SECONDS) continue;
      this.saidAt.set(key, now());
      this.turn = { id: colonist.id, text, at: now() };
      return;
    }
  }
}
