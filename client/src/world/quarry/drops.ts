// A golem coming out of a rock: it rises in a beam of its rarity's colour, for longer the rarer it is, and then flies to
// its finder.
import { Color, MathUtils, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Events, Point } from "../../net/protocol";
import { findOf } from "../../sound/cues";
import { play } from "../../sound/speaker";
import { rarityName } from "../../state/catalog";
import { language } from "../../state/language";
import { quarry } from "../../state/room";
import { centreOf, tileAt } from "../../state/things";
import { now } from "../frame";
import { Model, UNTINTED } from "../models/model";
import { Models } from "../models/models";
import { part } from "../models/shapes";
import type { Theatre } from "../world";

type Drop = Events["quarry.dropped"] & { at: Point; start: number; bursts: number };

const RISE_SECONDS = 0.7;
const FLIGHT_SECONDS = 0.5;
const BURST_EVERY_SECONDS = 0.45;
const HOVER = { height: 1.2, size: 1.6 };
const BEAM = [1, 0.6, 0.25].map((width) => part("cylinder", [width, 14, width], [0, 7, 0], "#ffffff"));
const LIGHT = new MeshBasicMaterial({ transparent: true, opacity: 0.25, depthWrite: false });

const transform = new Matrix4();
const secondsOnShow = ({ rarity }: Drop) => 2.2 + rarity * 0.5;

export class Drops extends Models {
  private drops: Drop[] = [];

  constructor(private readonly theatre: Theatre) {
    super();
  }

  begin(event: Events["quarry.dropped"]): void {
    const rock = quarry.get()?.rocks.find(({ id }) => id === event.rock);
    if (!rock) return;
    this.drops.push({ ...event, at: centreOf(tileAt(rock)), start: now(), bursts: 0 });
    play(findOf(event.rarity), rock);
  }

  draw(ambient: number): void {
    this.startFrame();
    this.drops = this.drops.filter((drop) => now() - drop.start < secondsOnShow(drop) + FLIGHT_SECONDS);
    for (const drop of this.drops) this.drawDrop(drop, now() - drop.start, ambient);
  }

  private drawDrop(drop: Drop, age: number, ambient: number): void {
    const { stage, crowd, figures, effects, signs } = this.theatre;
    const { at, figure, rarity } = drop;
    const risen = 1 - (1 - Math.min(1, age / RISE_SECONDS)) ** 3;
    const flown = MathUtils.smoothstep(age - secondsOnShow(drop), 0, FLIGHT_SECONDS);
    const finder = crowd.placeOf(drop.player) ?? at;
    const place = new Vector3(at.x, HOVER.height * risen, at.y).lerp(new Vector3(finder.x, 0.6, finder.y), flown);
    const size = Math.max(0.01, HOVER.size * risen * (1 - flown));
    const twirl = ambient && risen * Math.PI * 4 + Math.sin(age * 2) * 0.3;
    transform.makeRotationY(stage.turn + twirl).scale(new Vector3().setScalar(size));
    figures.draw({ ...figure, glow: Math.max(0.6, figure.glow ?? 0) }, transform.setPosition(place), ambient);

    const width = Math.max(0.01, (1 + rarity * 0.25) * risen * (1 - flown));
    const behind = stage.towardsCamera(at, -width / 2);
    transform.makeScale(width, 1, width).setPosition(behind.x, 0, behind.y);
    this.cached("beam", () => new Model(BEAM, { paint: LIGHT, shadowless: true })).draw(
      transform,
      new Color(figure.accent).lerp(UNTINTED, 0.25),
    );
    if (drop.bursts < rarity && age >= drop.bursts * BURST_EVERY_SECONDS) {
      drop.bursts++;
      effects.burst("sparks", at, {
        colors: [figure.accent ?? "#ffffff", "#ffffff"],
        count: 18,
        reach: 2.6,
        seconds: 0.9,
      });
    }
    const text = language.get().words.quarry.found(rarityName(rarity), drop.name);
    if (!flown) signs.post({ key: drop.start, style: "find", text, color: figure.accent }, at, 3.6);
  }
}
