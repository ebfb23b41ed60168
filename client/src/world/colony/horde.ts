// Turns each tick of a battle into goblins that come, get hit and fall.
import { Group } from "three";
import { connection } from "../../net/connection";
import type { Goblin } from "../../net/colony";
import type { Events, Point } from "../../net/protocol";
import { play } from "../../sound/speaker";
import { fighterOf } from "../../state/fighting";
import { me } from "../../state/player";
import { battle, colony } from "../../state/room";
import type { Frame } from "../frame";
import { Lookouts } from "../lookouts";
import { Models } from "../models/models";
import type { Theatre } from "../world";
import { Raider } from "./raider";

// Long enough for the number of the last blow to float away.
const LABEL_LINGERS_MS = 1600;

export class Horde extends Group {
  private readonly models = new Models();
  private readonly lookouts: Lookouts;
  private readonly raiders = new Map<string, Raider>();
  /** The news of a blow can come after that of the fall. */
  private readonly fallen = new Map<string, Raider>();
  private ownHealth?: number;
  /** As of the start of the battle. */
  private raidsWon?: number;

  constructor(private readonly theatre: Theatre) {
    super();
    this.lookouts = new Lookouts(theatre.host);
    this.add(this.models);
    theatre.finally(
      battle.watch(() => this.update()),
      connection.on("colony.struck", (event) => this.showStrike(event)),
    );
    this.update();
  }

  placeOf(id: string): Point | undefined {
    return this.raiders.get(id)?.gait.place;
  }

  draw(frame: Frame): void {
    const { stage } = this.theatre;
    const raiders = [...this.raiders.values()];
    this.models.startFrame();
    for (const raider of raiders) raider.draw(this.theatre, this.models, frame);
    for (const { label, gait } of this.fallen.values()) label.moveTo(stage.toScreen(gait.place, 1.2));
    this.lookouts.draw(
      stage,
      raiders.map(({ gait }) => gait.place),
    );
  }

  release(): void {
    for (const { label } of [...this.raiders.values(), ...this.fallen.values()]) label.remove();
    for (const layer of [this.models, this.lookouts]) layer.release();
  }

  private showStrike({ player, goblin, damage }: Events["colony.struck"]): void {
    const { crowd, effects, stage } = this.theatre;
    const raider = this.raiders.get(goblin) ?? this.fallen.get(goblin);
    if (!raider) return;
    const { place } = raider.gait;
    raider.hit(damage, "hit");
    raider.gait.face(crowd.placeOf(player) ?? place);
    crowd.swing(player, place);
    effects.burst("sparks", place);
    play("strike", place);
    if (player === me.get()?.id) stage.shake(0.06);
  }

  private update(): void {
    const { effects } = this.theatre;
    const { goblins = [], shots = [], tick = 0 } = battle.get() ?? {};
    this.soundTurns();
    for (const shot of shots) {
      const target = this.placeOf(shot.goblin);
      if (target) effects.shoot(shot, target);
      play("arrow", shot);
    }
    for (const goblin of goblins) {
      const raider = this.raiders.get(goblin.id) ?? this.admit(goblin, tick);
      const lost = raider.goblin.health - goblin.health;
      if (lost > 0 && shots.some((shot) => shot.goblin === goblin.id)) raider.hit(lost, "shot");
      const landed = raider.update(goblin, tick);
      if (!landed) continue;
      if (landed === goblin.batters) effects.burst("rubble", landed, { count: 4, reach: 0.8, size: 0.25 });
      else effects.burst("dust", landed);
      play("smash", landed);
    }
    for (const [id, raider] of this.raiders) if (!goblins.some((goblin) => goblin.id === id)) this.dismiss(id, raider);
  }

  /** The start of the battle, a lost one's end, and each blow that the player takes. */
  private soundTurns(): void {
    const [raidsWon, health] = [colony.get()?.raids_won, fighterOf(me.get()?.id)?.health];
    if (battle.get() && this.raidsWon === undefined) {
      play("horn");
      this.theatre.stage.shake(0.25);
    } else if (!battle.get() && raidsWon !== undefined && raidsWon === this.raidsWon) {
      play("defeat");
    } else if (health !== undefined && health < (this.ownHealth ?? health)) {
      play("hurt");
      this.theatre.stage.shake(0.3);
    }
    this.raidsWon = battle.get() ? (this.raidsWon ?? raidsWon) : undefined;
    this.ownHealth = health;
  }

  private admit(goblin: Goblin, tick: number): Raider {
    const raider = new Raider(this.theatre.host, goblin, tick);
    this.raiders.set(goblin.id, raider);
    return raider;
  }

  private dismiss(id: string, raider: Raider): void {
    this.raiders.delete(id);
    this.fallen.set(id, raider);
    this.theatre.effects.burst("smoke", raider.gait.place);
    play("squeal", raider.gait.place);
    raider.label.element.classList.add("fallen");
    setTimeout(() => {
      raider.label.remove();
      if (this.fallen.get(id) === raider) this.fallen.delete(id);
    }, LABEL_LINGERS_MS);
  }
}
