// Everyone's avatars, with their name tags, what they say and gather, and how they fare in a fight.
import { MathUtils } from "three";
import type { Animation } from "../../net/places";
import type { Appearance, Player, Point } from "../../net/protocol";
import { placeOn } from "../../state/course";
import { fighterOf } from "../../state/fighting";
import { avatarStates } from "../../state/place";
import { me } from "../../state/player";
import { avatars, wears } from "../../state/room";
import { calm } from "../../state/settings";
import { drawProgress } from "../actors/tags";
import { now, type Frame } from "../frame";
import { HealthBar } from "../health";
import { Label, setText } from "../label";
import { scatter, seedOf } from "../random";
import type { Sprites } from "../sprites";
import type { Stage } from "../stage";
import { Gait } from "./gait";
import { flashSince, gestureOf, type Playing } from "./gestures";
import { dressedIn, playerColor, playerFrom } from "./outfit";
import type { Puppets } from "./puppets";
import type { Tool } from "./trades";

interface Member {
  appearance: Appearance;
  offbeat: number;
  gait: Gait;
  fall: number;
  /** A blow may name the tool that it is struck with. */
  playing?: Playing & { tool?: Tool };
  hitAt: number;
  caption: HTMLElement;
  tag: Label;
  health: HealthBar;
  bubble: HTMLElement;
  bubbleTimer?: number;
}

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
    private readonly sprites: Sprites,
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

  places(): Point[] {
    return [...this.members.values()].map(({ gait }) => gait.place);
  }

  play(id: string, animation: Animation, toward?: Point): void {
    const member = this.members.get(id);
    if (!member) return;
    if (toward) member.gait.face(toward);
    if (animation === "hurt") member.hitAt = now();
    else member.playing = { animation, at: now() };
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
    member.playing = { animation: "attack", at: now(), tool };
    if (gain) member.tag.float(gain, "gain");
  }

  release(): void {
    for (const id of this.members.keys()) this.dismiss(id);
  }

  private drawMember(id: string, member: Member, stage: Stage, frame: Frame): void {
    // A colour can change hands when someone leaves.
    if (member.appearance.clothes !== playerColor(id)) member.appearance = dress(id, member.tag);
    const { offbeat, gait, playing, tag, health } = member;
    const [fighter, worn] = [fighterOf(id), wears.get().get(id)];
    const appearance = dressedIn(member.appearance, worn?.outfit);
    const { health: left, max_health = 1, caption, progress } = avatarStates.get().get(id) ?? {};
    const isDown = (fighter?.health ?? left) === 0;
    const lost = health.show(
      fighter ?? (left !== undefined && left < max_health ? { health: left, max_health } : undefined),
    );
    // Outside a raid, the number comes as an effect.
    if (lost > 0 && fighter) tag.float(`−${lost}`, "hurt");
    member.fall = MathUtils.clamp(member.fall + (isDown ? 3 : -3) * frame.elapsed, 0, 1);

    tag.moveTo(stage.toScreen(gait.place, TAG_HEIGHT + (worn?.overhead ? LOAD_HEIGHT : 0)));
    tag.element.classList.toggle("knocked-out", isDown);
    tag.element.classList.toggle("own-fighter", left !== undefined && id === me.get()?.id);
    tag.element.hidden = !stage.sees(gait.place, TAG_HEIGHT);
    tag.element.dataset.x = gait.place.x.toFixed(2);
    tag.element.dataset.y = gait.place.y.toFixed(2);
    if (tag.element.hidden) return;

    setText(member.caption, progress?.label ?? caption ?? "");
    if (progress) drawProgress(this.sprites, progress, stage.towardsCamera(gait.place, 0.7), 0);
    const gesture = gestureOf(playing);
    const tool = gesture.lift === undefined ? undefined : (playing?.tool ?? gesture.tool);
    const posture = {
      ...gesture,
      gait,
      size: 1,
      offbeat,
      fall: member.fall,
      carries: worn?.overhead && ("overhead" as const),
    };
    const flash = calm.get() ? 0 : flashSince(member.hitAt);
    this.puppets.draw({ ...posture, role: "player", appearance, tool, flash, fighting: !tool, wears: worn }, frame);
  }

  private admit(avatar: Player & Point): Member {
    const tag = new Label(this.host, "name-tag");
    tag.element.dataset.name = avatar.name;
    const bubble = tag.addSpan("bubble");
    const caption = tag.addSpan("caption");
    tag.addSpan("name", avatar.name);
    const [appearance, offbeat] = [dress(avatar.id, tag), scatter(seedOf(avatar.id), 9) * 10];
    const gait = new Gait({ x: avatar.x, y: avatar.y });
    const member = {
      appearance,
      offbeat,
      gait,
      fall: 0,
      hitAt: -Infinity,
      tag,
      bubble,
      caption,
      health: new HealthBar(tag),
    };
    this.members.set(avatar.id, member);
    return member;
  }

  private dismiss(id: string): void {
    this.members.get(id)?.tag.remove();
    this.members.delete(id);
  }
}
