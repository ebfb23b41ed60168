// Everyone's avatars, with their name tags, what they say and gather, and how they fare in a battle.
import { Group } from "three";
import type { Player, Point } from "../../net/protocol";
import { placeOn } from "../../state/course";
import { fighterOf } from "../../state/fighting";
import { me } from "../../state/player";
import { avatars, wears } from "../../state/room";
import { Body } from "./body";
import type { Figures } from "../models/figures";
import { HealthBar } from "../health";
import { Label } from "../label";
import { playerColor } from "./outfit";
import type { Stage } from "../stage";

interface Member {
  body: Body;
  tag: Label;
  health: HealthBar;
  bubble: HTMLElement;
  bubbleTimer?: number;
}

const TAG_HEIGHT = 1.75;
const LOAD_HEIGHT = 0.75;
const BUBBLE_MS = 6000;
// Reports come up to ten times a second. Closing the gap over two of them hides one that is late.
const CATCH_UP_SECONDS = 0.2;
const LONGEST_GLIDE = 10;

function glide(from: Point, to: Point, elapsed: number): Point {
  const gap = Math.hypot(to.x - from.x, to.y - from.y);
  if (gap > LONGEST_GLIDE || gap < 0.01) return to;
  const share = 1 - Math.exp(-elapsed / CATCH_UP_SECONDS);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export class Crowd extends Group {
  private readonly members = new Map<string, Member>();

  constructor(
    private readonly host: HTMLElement,
    private readonly figures: Figures,
  ) {
    super();
  }

  draw(stage: Stage, ownPlace: Point, elapsed: number, seconds: number): void {
    const own = me.get();
    const present = new Map(avatars.get());
    if (own) present.set(own.id, { ...own, ...ownPlace, vx: 0, vy: 0, at: 0 });
    for (const id of this.members.keys()) if (!present.has(id)) this.dismiss(id);
    for (const avatar of present.values()) {
      const { body, tag, health } = this.members.get(avatar.id) ?? this.admit(avatar);
      const fighter = fighterOf(avatar.id);
      const lost = health.show(fighter);
      if (lost > 0) tag.float(`−${lost}`, "hurt");
      body.knockedOut = fighter?.health === 0;
      tag.element.classList.toggle("knocked-out", body.knockedOut);
      body.wears = wears.get().get(avatar.id) ?? {};
      body.moveTo(avatar.id === own?.id ? avatar : glide(body.place, placeOn(avatar), elapsed), elapsed, seconds);
      body.drawWorn(this.figures, seconds);
      tag.moveTo(stage.toScreen(body.place, TAG_HEIGHT + (body.wears.overhead ? LOAD_HEIGHT : 0)));
      tag.element.hidden = !stage.sees(body.place, TAG_HEIGHT);
      tag.element.dataset.x = body.place.x.toFixed(2);
      tag.element.dataset.y = body.place.y.toFixed(2);
    }
  }

  placeOf(id: string): Point | undefined {
    return this.members.get(id)?.body.place;
  }

  speak(id: string, text: string): void {
    const member = this.members.get(id);
    if (!member) return;
    member.bubble.textContent = text;
    clearTimeout(member.bubbleTimer);
    member.bubbleTimer = setTimeout(() => (member.bubble.textContent = ""), BUBBLE_MS);
  }

  swing(id: string, target: Point, gain?: string): void {
    const member = this.members.get(id);
    member?.body.swingAt(target);
    if (gain) member?.tag.float(gain, "gain");
  }

  release(): void {
    for (const id of this.members.keys()) this.dismiss(id);
  }

  private admit(avatar: Player & Point): Member {
    const tag = new Label(this.host, "name-tag");
    tag.element.dataset.name = avatar.name;
    tag.element.style.setProperty("--accent", playerColor(avatar.id));
    const bubble = tag.addSpan("bubble");
    tag.addSpan("name", avatar.name);
    const member = { body: new Body(avatar.id, avatar), tag, bubble, health: new HealthBar(tag) };
    this.members.set(avatar.id, member);
    this.add(member.body);
    return member;
  }

  private dismiss(id: string): void {
    const member = this.members.get(id);
    member?.body.release();
    member?.tag.remove();
    this.members.delete(id);
  }
}
