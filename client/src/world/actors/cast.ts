// Draws the actors that are in view, in any kind of room.
import { Group } from "three";
import type { Point } from "../../net/protocol";
import { play } from "../../sound/speaker";
import { actors, USUAL_RADIUS } from "../../state/actors";
import { now, type Frame } from "../frame";
import { poolOf } from "../lamps";
import { Figures } from "../models/figures";
import { lustrous } from "../models/lustre";
import { lamplit, paintWith, seeThrough, snowy, standsOut } from "../models/patches";
import type { Theatre } from "../world";
import { Body, DEATH_SECONDS } from "./body";
import { drawTags } from "./tags";

const PAINT = paintWith(lustrous, snowy, lamplit, standsOut, seeThrough);
const GHOSTLY = Object.assign(paintWith(lustrous, lamplit), { transparent: true, opacity: 0.4, depthWrite: false });
const LAMP = { radius: 3.6, brightness: 1.1 };
// Each is a few hundred sums a frame.
const MOST_LAMPS = 48;

export class Cast extends Group {
  private readonly figures = new Figures(PAINT);
  private readonly ghosts = new Figures(GHOSTLY);
  /** By the actor's id. The dead stay until they have fallen. */
  private readonly bodies = new Map<string, Body>();

  constructor(private readonly theatre: Theatre) {
    super();
    this.add(this.figures, this.ghosts);
    theatre.finally(actors.watch(() => this.update()));
    this.update();
  }

  bodyOf(id: string | undefined): Body | undefined {
    return this.bodies.get(id ?? "");
  }

  draw(player: Point, frame: Frame): void {
    const { stage, lamps } = this.theatre;
    const [inView, time] = [[] as Body[], performance.now()];
    let lit = 0;
    this.figures.startFrame();
    this.ghosts.startFrame();
    for (const [id, body] of this.bodies) {
      const { ghostly, light } = body.actor;
      if (now() - (body.diedAt ?? Infinity) > DEATH_SECONDS) this.bodies.delete(id);
      body.move(frame.elapsed, time);
      if (!stage.sees(body.place, Math.max(body.extent, light ? LAMP.radius : 0))) continue;
      body.draw(this.theatre, ghostly ? this.ghosts : this.figures, frame);
      if (body.diedAt !== undefined) continue;
      inView.push(body);
      if (light && lit++ < MOST_LAMPS) lamps.shine(poolOf(body.place, LAMP.radius), light, LAMP.brightness);
    }
    drawTags(this.theatre, inView, player, frame.elapsed);
  }

  release(): void {
    this.figures.release();
    this.ghosts.release();
  }

  private update(): void {
    const present = new Map([...actors.get().values()].map((actor) => [actor.id, actor]));
    for (const [id, body] of this.bodies) {
      if (present.has(id) || body.diedAt !== undefined) continue;
      if (body.actor.died && !document.hidden) this.fell(body);
      else this.bodies.delete(id);
    }
    for (const [id, actor] of present) {
      const body = this.bodies.get(id);
      // One that remains has died too, and its mod says what it then looks like.
      if (body?.actor.health && actor.health === 0) this.showDeath(body);
      if (body && body.diedAt === undefined) body.actor = actor;
      else this.bodies.set(id, new Body(actor));
    }
  }

  private fell(body: Body): void {
    body.diedAt = body.hitAt = now();
    this.showDeath(body);
  }

  private showDeath(body: Body): void {
    const { size, radius = USUAL_RADIUS } = body.actor;
    this.theatre.effects.burst(size ? "rubble" : "smoke", body.place, { reach: 0.4 + (size ?? radius) });
    play(size ? "crumble" : "squeal", body.place);
  }
}
