// Shows the effects that mods send: speech, numbers, marks on the ground, bursts and sounds.
import { connection } from "../../net/connection";
import type { Effect } from "../../net/places";
import type { Point } from "../../net/protocol";
import { playNamed } from "../../sound/recorded";
import { play } from "../../sound/speaker";
import { me } from "../../state/player";
import { now } from "../frame";
import { compact, type Sign } from "../signs";
import type { Theatre } from "../world";
import { Reveals } from "./reveals";

/** Text that is up for a while, over a place or over whoever it was first over. */
interface Caption {
  sign: Sign;
  until: number;
  at(): Point;
  height: number;
}

const FLOAT_SECONDS = 1.3;
const MOST_FLOATS = 24;
const MOST_SPEAKERS = 8;
const MOST_MARKS = 512;
const SPEECH = { seconds: 2.5, perLetter: 0.06, above: 0.55 };
// Clear of their name.
const PLAYER_HEIGHT = 2.6;
const DANGER = "#ff2f2a";
// Numbers that come together fan out, so that each can be read.
const FAN_TILES = [0, -0.7, 0.7];

function keepLast<Key, Item>(items: Map<Key, Item>, key: Key, item: Item, most: number): void {
  items.delete(key);
  items.set(key, item);
  for (const oldest of items.keys()) if (items.size > most) items.delete(oldest);
}

const pointOf = (x?: number, y?: number) => (x === undefined || y === undefined ? undefined : { x, y });

export class Spectacle {
  private readonly floats = new Map<unknown, Caption>();
  private readonly speeches = new Map<unknown, Caption>();
  private readonly marks = new Map<number, Effect<"mark"> & Point & { start: number }>();
  private readonly reveals: Reveals;
  private count = 0;

  constructor(private readonly theatre: Theatre) {
    this.reveals = new Reveals(theatre);
    theatre.show(this.reveals);
    theatre.finally(connection.on("effect", (effect) => this.begin(effect)));
  }

  draw(ambient: number): void {
    const { signs, sprites } = this.theatre;
    for (const captions of [this.floats, this.speeches]) {
      for (const [key, { sign, until, at, height }] of captions) {
        if (now() > until) captions.delete(key);
        else signs.post(sign, at(), height);
      }
    }
    for (const [key, mark] of this.marks) {
      const { radius = 1, width = 1, ms, color = DANGER } = mark;
      const [share, end] = [((now() - mark.start) * 1000) / ms, pointOf(mark.to_x, mark.to_y)];
      if (!(share < 1)) this.marks.delete(key);
      else if (end) sprites.strip(mark, end, width, share, color);
      else sprites.circle(mark, radius, share, color);
    }
    this.reveals.draw(ambient);
  }

  /** Where whoever it is on is drawn, or else where the server says. */
  private placeOf({ actor, player, x, y }: Effect): Point | undefined {
    const { cast, crowd } = this.theatre;
    return cast.bodyOf(actor)?.place ?? crowd.placeOf(player ?? "") ?? pointOf(x, y);
  }

  private heightOf({ actor, player }: Effect): number {
    return this.theatre.cast.bodyOf(actor)?.height ?? (player ? PLAYER_HEIGHT : 1);
  }

  private begin(effect: Effect): void {
    const { effects, stage, crowd } = this.theatre;
    const at = this.placeOf(effect);
    if (effect.type === "sound") return playNamed(effect.name, at);
    if (effect.type === "shake") return stage.shake(effect.strength);
    if (!at) return;
    switch (effect.type) {
      case "say":
        return this.say(effect, at);
      case "play":
        return this.animate(effect);
      case "hurt":
        return this.hurt(effect, at);
      case "heal":
        return this.float(effect, at, { style: "heal", text: `+${compact(effect.amount)}` });
      case "float":
        return this.float(effect, at, { style: effect.big ? "big" : "usual", text: effect.text, color: effect.color });
      case "mark":
        // It stays where the server will measure from, whoever it was put under.
        return keepLast(this.marks, this.count++, { ...at, ...effect, start: now() }, MOST_MARKS);
      case "burst": {
        const { style = "sparks", color, count } = effect;
        return effects.burst(style, at, {
          ...(color && { colors: [color, color, "#ffffff"] }),
          ...(count && { count }),
        });
      }
      case "toss":
        return effects.toss(effect.item, at, () => crowd.placeOf(effect.to));
      case "reveal":
        return this.reveals.begin(effect, at);
    }
  }

  private say(effect: Effect<"say">, at: Point): void {
    const { actor: key = String(this.count++), player, text } = effect;
    if (player) return this.theatre.crowd.speak(player, text);
    const until = now() + SPEECH.seconds + text.length * SPEECH.perLetter;
    const height = this.heightOf(effect) + SPEECH.above;
    const caption = { sign: { key, style: "actor-speech", text }, until, at: () => this.placeOf(effect) ?? at, height };
    keepLast(this.speeches, key, caption, MOST_SPEAKERS);
  }

  private animate({ actor, player, animation, to_x, to_y }: Effect<"play">): void {
    const [toward, body] = [pointOf(to_x, to_y), this.theatre.cast.bodyOf(actor)];
    if (player) this.theatre.crowd.play(player, animation, toward);
    if (body && toward && !body.actor.size) body.gait.face(toward);
    if (body && animation === "hurt") body.hitAt = now();
    else if (body) body.playing = { animation, at: now() };
  }

  private hurt(effect: Effect<"hurt">, at: Point): void {
    const { effects, stage, cast } = this.theatre;
    const { player, actor, amount } = effect;
    const isOwn = !!player && player === me.get()?.id;
    this.animate({ type: "play", actor, player, animation: "hurt" });
    this.float(
      effect,
      at,
      player ? { style: "hurt", text: `−${compact(amount)}` } : { style: "hit", text: compact(amount) },
    );
    effects.burst("sparks", at);
    play(isOwn ? "hurt" : cast.bodyOf(actor)?.actor.size ? "chip" : "strike", at);
    if (isOwn) stage.shake(0.25);
  }

  private float(effect: Effect, { x, y }: Point, { style, ...words }: Omit<Sign, "key">): void {
    const key = this.count++;
    const at = { x: x + (FAN_TILES[key % FAN_TILES.length] ?? 0), y };
    const sign = { key, style: `float ${style}`, ...words };
    keepLast(
      this.floats,
      key,
      { sign, until: now() + FLOAT_SECONDS, at: () => at, height: this.heightOf(effect) + 0.3 },
      MOST_FLOATS,
    );
  }
}
