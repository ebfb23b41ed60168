import { Color, Euler, MathUtils, Matrix4, Object3D, Vector3 } from "three";
import type { Goblin } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { tickNow, TICKS_PER_SECOND } from "../../state/room";
import { Gait } from "../people/gait";
import { now, type Frame } from "../frame";
import { HealthBar } from "../health";
import { Label } from "../label";
import type { Models } from "../models/models";
import { aside, seedOf } from "../random";
import { part, plainBlock } from "../models/shapes";
import type { Theatre } from "../world";

const DANGER = "#ff2f2a";
const SPREAD = 0.45;
// A glide takes a little longer than a step, so that a late message does not make the march stutter.
const GLIDE_SECONDS_PER_TICK = 1.1 / TICKS_PER_SECOND;
const SLOWEST_STEP_TICKS = 4;
const FLASH_SECONDS = 0.22;
const BLOW_SECONDS = 0.3;

// Makes up for the raid's red light, so that they stand out from all else in it.
const DUSK = new Color(1.2, 1.9, 1.7);

const SACK = [
  part("sphere", [0.6, 0.56, 0.56], [0, 0.05, -0.3], "#f0d9a0"),
  part("cone", [0.28, 0.22, 0.28], [0, 0.38, -0.3], "#ffcf4d", [180, 0, 0]),
];

const ARROW = [
  part("box", [0.07, 0.07, 0.8], [0, 0, 0], "#4a3428"),
  part("cone", [0.26, 0.4, 0.26], [0, 0, 0.5], "#ffb04a", [90, 0, 0]),
];
/** A blow that lands further off than this is an arrow, which flies for the last part of the wind-up. */
const SHOT = { tiles: 1, share: 0.4, rise: 2 };
const BATTERS_PER_SECOND = 1;

const transform = new Matrix4();
const tint = new Color();

/** One goblin as it is drawn, between the ticks that say where it is. */
export class Raider {
  readonly label: Label;
  readonly gait: Gait;
  private readonly health: HealthBar;
  private readonly seed: number;
  private glide: { from: Point; start: number; ticks: number };
  private movedAt: number;
  /** The fewest ticks that it has been seen to take between two places. */
  private stepTicks = SLOWEST_STEP_TICKS;
  private woundUpAt: number;
  private hitAt = -Infinity;
  private swungAt = -Infinity;

  constructor(
    host: HTMLElement,
    public goblin: Goblin,
    tick: number,
  ) {
    this.seed = seedOf(goblin.id);
    this.gait = new Gait(this.spread());
    this.glide = { from: this.gait.place, start: 0, ticks: 1 };
    this.movedAt = this.woundUpAt = tick;
    this.label = new Label(host, goblin.kind === "chief" ? "goblin-tag chief" : "goblin-tag");
    this.health = new HealthBar(this.label);
  }

  /** Returns where its blow has just landed, if one has. */
  update(goblin: Goblin, tick: number): Point | undefined {
    const [before, seconds] = [this.goblin, now()];
    this.goblin = goblin;
    if (goblin.x !== before.x || goblin.y !== before.y) {
      this.stepTicks = MathUtils.clamp(tick - this.movedAt, 1, this.stepTicks);
      this.movedAt = tick;
      this.glide = { from: this.gait.place, start: seconds, ticks: this.stepTicks };
    }
    this.label.element.classList.toggle("routed", !!goblin.routed);
    if (goblin.batters && !goblin.swings_at && seconds - this.swungAt > 1 / BATTERS_PER_SECOND) {
      this.swungAt = seconds;
      return goblin.batters;
    }
    if (goblin.swings_at === before.swings_at) return;
    this.woundUpAt = tick;
    this.glide = { from: this.gait.place, start: seconds, ticks: 1 };
    if (before.swings_at) this.swungAt = seconds;
    return before.swings_at ? (before.aim ?? before) : undefined;
  }

  hit(damage: number, style: "hit" | "shot"): void {
    this.hitAt = now();
    this.label.float(String(damage), style);
  }

  draw({ stage, sprites }: Theatre, models: Models, { elapsed, ambient }: Frame): void {
    const seconds = now();
    const { goblin, gait, glide } = this;
    const [to, share] = [this.spread(), Math.min(1, (seconds - glide.start) / (glide.ticks * GLIDE_SECONDS_PER_TICK))];
    gait.moveTo(
      { x: MathUtils.lerp(glide.from.x, to.x, share), y: MathUtils.lerp(glide.from.y, to.y, share) },
      elapsed,
    );
    const windUp = this.windUp();
    // The circle is where the server measures from, and not where the goblin is drawn.
    const { aim, batters } = goblin;
    const radius = aim?.radius ?? catalog.get()?.colony?.swing_reach ?? 0;
    if (goblin.swings_at) sprites.circle(aim ?? goblin, radius, windUp, DANGER);
    const shot =
      goblin.swings_at && aim && Math.hypot(aim.x - goblin.x, aim.y - goblin.y) > SHOT.tiles ? aim : undefined;
    if (shot) this.drawArrow(models, shot, 1 - (1 - windUp) / SHOT.share);
    const facing = shot ?? batters;
    if (facing) gait.face(facing);

    const model = models.look(`goblin.${goblin.kind}`, () => plainBlock(0.7, 0.7));
    const isInView = stage.sees(gait.place, model.height);
    this.health.show(goblin);
    this.label.element.toggleAttribute("hidden", !isInView);
    if (!isInView) return;
    this.label.moveTo(stage.toScreen(gait.place, model.height + 0.25));

    const flash = Math.max(0, 1 - (seconds - this.hitAt) / FLASH_SECONDS);
    const blow = Math.max(0, 1 - (seconds - this.swungAt) / BLOW_SECONDS);
    const step = gait.step(seconds + this.seed / 7);
    const shake = Math.sin(ambient * 40) * windUp * 0.08;
    transform.makeRotationFromEuler(new Euler(blow * 0.9 - windUp * 0.55, gait.turn, step * 0.16 + shake, "YXZ"));
    transform.scale(new Vector3(1 + flash * 0.25, 1 - flash * 0.2 + windUp * 0.15, 1 + flash * 0.25));
    transform.setPosition(gait.place.x, Math.abs(step) * 0.14, gait.place.y);
    const act = goblin.swings_at || blow ? "fight" : gait.stride < 0.5 ? "idle" : goblin.loot ? "haul" : "walk";
    model.draw(transform, tint.setRGB(DUSK.r + windUp * 1.5, DUSK.g, DUSK.b).addScalar(ambient ? flash * 5 : 0), {
      seconds,
      act,
    });
    const onBack = new Matrix4().makeTranslation(0, model.height * 0.7, 0);
    if (goblin.loot) models.own("sack", () => SACK).draw(transform.multiply(onBack));
  }

  private drawArrow(models: Models, to: Point, share: number): void {
    if (share <= 0 || share >= 1) return;
    const { x, y } = this.gait.place;
    const at = (flown: number) =>
      new Vector3(x, 0.7, y)
        .lerp(new Vector3(to.x, 0, to.y), flown)
        .add(new Vector3(0, Math.sin(flown * Math.PI) * SHOT.rise, 0));
    transform
      .identity()
      .lookAt(at(share + 0.02), at(share), Object3D.DEFAULT_UP)
      .setPosition(at(share));
    models.shadowless("arrow", () => ARROW).draw(transform);
  }

  private windUp(): number {
    const { swings_at } = this.goblin;
    if (!swings_at) return 0;
    return MathUtils.clamp((tickNow() - this.woundUpAt) / Math.max(1, swings_at - this.woundUpAt), 0, 1);
  }

  private spread(): Point {
    const { x, y } = aside(this.goblin.id, SPREAD);
    return { x: this.goblin.x + x, y: this.goblin.y + y };
  }
}
