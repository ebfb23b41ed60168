// Turns each tick of a battle into goblins that come, get hit and fall.
import { Group } from "three";
import type { Goblin, Point } from "../../net/protocol";
import { battle } from "../../state/room";
import { Effects } from "../effects";
import { Lookouts } from "../lookouts";
import { Models } from "../models/models";
import { Raider } from "./raider";
import type { Stage } from "../stage";

// Long enough for the number of the last blow to float away.
const LABEL_LINGERS_MS = 1600;

const now = () => performance.now() / 1000;

export class Horde extends Group {
  private readonly models = new Models();
  private readonly effects = new Effects();
  private readonly lookouts: Lookouts;
  private readonly raiders = new Map<string, Raider>();
  /** The news of a blow can come after that of the fall. */
  private readonly fallen = new Map<string, Raider>();
  private readonly stopWatching = battle.watch(() => this.update());

  constructor(private readonly host: HTMLElement) {
    super();
    this.lookouts = new Lookouts(host);
    this.add(this.models, this.effects);
    this.update();
  }

  placeOf(id: string): Point | undefined {
    return this.raiders.get(id)?.gait.place;
  }

  /** Shows a player's blow, and returns where it fell. */
  strike(id: string, damage: number, from: Point | undefined): Point | undefined {
    const raider = this.raiders.get(id) ?? this.fallen.get(id);
    if (!raider) return;
    raider.hit(damage, "hit", now());
    if (from) raider.gait.face(from);
    this.effects.burst("sparks", raider.gait.place, now());
    return raider.gait.place;
  }

  draw(stage: Stage, elapsed: number): void {
    const raiders = [...this.raiders.values()];
    this.models.startFrame();
    for (const raider of raiders) raider.draw(stage, this.models, elapsed, now());
    for (const { label, gait } of this.fallen.values()) label.moveTo(stage.toScreen(gait.place, 1.2));
    this.effects.draw(now());
    this.lookouts.draw(
      stage,
      raiders.map(({ gait }) => gait.place),
    );
  }

  release(): void {
    this.stopWatching();
    for (const { label } of [...this.raiders.values(), ...this.fallen.values()]) label.remove();
    for (const layer of [this.models, this.effects, this.lookouts]) layer.release();
  }

  private update(): void {
    const { goblins = [], shots = [], tick = 0 } = battle.get() ?? {};
    for (const shot of shots) {
      const target = this.placeOf(shot.goblin);
      if (target) this.effects.shoot(shot, target, now());
    }
    for (const goblin of goblins) {
      const raider = this.raiders.get(goblin.id) ?? this.admit(goblin, tick);
      const lost = raider.goblin.health - goblin.health;
      if (lost > 0 && shots.some((shot) => shot.goblin === goblin.id)) raider.hit(lost, "shot", now());
      if (raider.update(goblin, tick, now())) this.effects.burst("dust", goblin, now());
    }
    for (const [id, raider] of this.raiders) if (!goblins.some((goblin) => goblin.id === id)) this.dismiss(id, raider);
  }

  private admit(goblin: Goblin, tick: number): Raider {
    const raider = new Raider(this.host, goblin, tick);
    this.raiders.set(goblin.id, raider);
    this.add(raider.warning);
    return raider;
  }

  private dismiss(id: string, raider: Raider): void {
    this.raiders.delete(id);
    this.fallen.set(id, raider);
    this.effects.burst("smoke", raider.gait.place, now());
    raider.warning.removeFromParent();
    raider.label.element.classList.add("fallen");
    setTimeout(() => {
      raider.label.remove();
      if (this.fallen.get(id) === raider) this.fallen.delete(id);
    }, LABEL_LINGERS_MS);
  }
}
