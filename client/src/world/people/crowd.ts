// Everyone's avatars, with their name tags, what they say and gather, and how they fare in a battle.
import { MathUtils } from "three";
import type { Appearance, Player, Point } from "../../net/protocol";
import { placeOn } from "../../state/course";
import { fighterOf } from "../../state/fighting";
import { me } from "../../state/player";
import { avatars, wears } from "../../state/room";
import { now, type Frame } from "../frame";
import { HealthBar } from "../health";
import { Label } from "../label";
import { scatter, seedOf } from "../random";
import type { Stage } from "../stage";
import { Gait } from "./gait";
import { dressedIn, playerColor, playerFrom } from "./outfit";
import type { Puppets } from "./puppets";
import type { Tool } from "./trades";

interface Member {
  appearance: Appearance;
  offbeat: number;
  gait: Gait;
  fall: number;
  /** Their last blow. Without a tool, it was at a goblin. */
  blow?: { at: number; tool?: Tool };
  tag: Label;
  health: HealthBar;
  bubble: HTMLElement;
  bubbleTimer?: number;
}

// The news of a blow comes as it lands, so the arm falls at once, and is drawn back for the next.
const BLOW = { falls: 0.09, rises: 0.45, lasts: 0.75 };
const TAG_HEIGHT = 1.85;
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

function liftAfter(seconds: number): number | undefined {
  if (seconds > BLOW.lasts) return;
  return seconds < BLOW.falls
    ? 1 - seconds / BLOW.falls
    : MathUtils.smoothstep(seconds, BLOW.falls * 2, BLOW.falls + BLOW.rises);
}

function dress(id: string, tag: Label): Appearance {
  const appearance = playerFrom(id);
  tag.element.style.setProperty("--accent", appearance.clothes);
  return appearance;
}

export class Crowd {
  private readonly members = new Map<string, Member>();

  constructor(
    private readonly host: HTMLElement,
    private readonly puppets: Puppets,
  ) {}

  draw(stage: Stage, ownPlace: Point, frame: Frame): void {
    const own = me.get();
    const present = new Map(avatars.get());
    if (own) present.set(own.id, { ...own, ...ownPlace, vx: 0, vy: 0, at: 0 });
    for (const id of this.members.keys()) if (!present.has(id)) this.dismiss(id);
    for (const avatar of present.values()) {
      const member = this.members.get(avatar.id) ?? this.admit(avatar);
      const { gait } = member;
      gait.moveTo(avatar.id === own?.id ? avatar : glide(gait.place, placeOn(avatar), frame.elapsed), frame.elapsed);
      this.drawMember(avatar.id, member, stage, frame);
    }
  }

  placeOf(id: string): Point | undefined {
    return this.members.get(id)?.gait.place;
  }

  speak(id: string, text: string): void {
    const member = this.members.get(id);
    if (!member) return;
    member.bubble.textContent = text;
    clearTimeout(member.bubbleTimer);
    member.bubbleTimer = setTimeout(() => (member.bubble.textContent = ""), BUBBLE_MS);
  }

  swing(id: string, target: Point, tool?: Tool, gain?: string): void {
    const member = this.members.get(id);
    if (!member) return;
    member.gait.face(target);
    member.blow = { at: now(), tool };
    if (gain) member.tag.float(gain, "gain");
  }

  release(): void {
    for (const id of this.members.keys()) this.dismiss(id);
  }

  private drawMember(id: string, member: Member, stage: Stage, frame: Frame): void {
    // A colour can change hands when someone leaves.
    if (member.appearance.clothes !== playerColor(id)) member.appearance = dress(id, member.tag);
    const { offbeat, gait, blow, tag, health } = member;
    const [fighter, worn] = [fighterOf(id), wears.get().get(id)];
    const appearance = dressedIn(member.appearance, worn?.outfit);
    const isDown = fighter?.health === 0;
    const lost = health.show(fighter);
    if (lost > 0) tag.float(`−${lost}`, "hurt");
    member.fall = MathUtils.clamp(member.fall + (isDown ? 3 : -3) * frame.elapsed, 0, 1);

    tag.moveTo(stage.toScreen(gait.place, TAG_HEIGHT + (worn?.overhead ? LOAD_HEIGHT : 0)));
    tag.element.classList.toggle("knocked-out", isDown);
    tag.element.hidden = !stage.sees(gait.place, TAG_HEIGHT);
    tag.element.dataset.x = gait.place.x.toFixed(2);
    tag.element.dataset.y = gait.place.y.toFixed(2);
    if (tag.element.hidden) return;

    const lift = blow && liftAfter(now() - blow.at);
    const posture = {
      gait,
      size: 1,
      offbeat,
      lift,
      fall: member.fall,
      carries: worn?.overhead && ("overhead" as const),
    };
    const tool = lift === undefined ? undefined : blow?.tool;
    this.puppets.draw({ ...posture, role: "player", appearance, tool, fighting: !tool, wears: worn }, frame);
  }

  private admit(avatar: Player & Point): Member {
    const tag = new Label(this.host, "name-tag");
    tag.element.dataset.name = avatar.name;
    const bubble = tag.addSpan("bubble");
    tag.addSpan("name", avatar.name);
    const [appearance, offbeat] = [dress(avatar.id, tag), scatter(seedOf(avatar.id), 9) * 10];
    const gait = new Gait({ x: avatar.x, y: avatar.y });
    const member = { appearance, offbeat, gait, fall: 0, tag, bubble, health: new HealthBar(tag) };
    this.members.set(avatar.id, member);
    return member;
  }

  private dismiss(id: string): void {
    this.members.get(id)?.tag.remove();
    this.members.delete(id);
  }
}
