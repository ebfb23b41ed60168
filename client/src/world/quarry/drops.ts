// A golem coming out of a rock: it rises in a beam of its rarity's colour, for longer the rarer it is, and then flies to
// its finder.
import { Color, MathUtils, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Events, Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { language } from "../../state/language";
import { quarry } from "../../state/room";
import { centreOf, tileAt } from "../../state/things";
import type { Effects } from "../effects";
import { Model, UNTINTED } from "../models/model";
import { Models } from "../models/models";
import { part } from "../models/shapes";
import type { Theatre } from "../world";
import type { Signs } from "../signs";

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

  constructor(
    private readonly theatre: Theatre,
    private readonly signs: Signs,
    private readonly effects: Effects,
  ) {
    super();
  }

  begin(event: Events["quarry.dropped"], seconds: number): void {
    const rock = quarry.get()?.rocks.find(({ id }) => id === event.rock);
    if (rock) this.drops.push({ ...event, at: centreOf(tileAt(rock)), start: seconds, bursts: 0 });
  }

  draw(seconds: number): void {
    this.startFrame();
    this.drops = this.drops.filter((drop) => seconds - drop.start < secondsOnShow(drop) + FLIGHT_SECONDS);
    for (const drop of this.drops) this.drawDrop(drop, Math.max(0, seconds - drop.start), seconds);
  }

  private drawDrop(drop: Drop, age: number, seconds: number): void {
    const { at, figure, rarity } = drop;
    const risen = 1 - (1 - Math.min(1, age / RISE_SECONDS)) ** 3;
    const flown = MathUtils.smoothstep(age - secondsOnShow(drop), 0, FLIGHT_SECONDS);
    const finder = this.theatre.crowd.placeOf(drop.player) ?? at;
    const place = new Vector3(at.x, HOVER.height * risen, at.y).lerp(new Vector3(finder.x, 0.6, finder.y), flown);
    const size = Math.max(0.01, HOVER.size * risen * (1 - flown));
    transform.makeRotationY(risen * Math.PI * 4 + Math.sin(age * 2) * 0.3).scale(new Vector3().setScalar(size));
    this.theatre.figures.draw(
      { ...figure, glow: Math.max(0.6, figure.glow ?? 0) },
      transform.setPosition(place),
      seconds,
    );

    const width = Math.max(0.01, (1 + rarity * 0.25) * risen * (1 - flown));
    transform.makeScale(width, 1, width).setPosition(at.x, 0, at.y - width / 2);
    this.cached("beam", () => new Model(BEAM, false, LIGHT)).draw(
      transform,
      new Color(figure.accent).lerp(UNTINTED, 0.25),
    );
    if (drop.bursts < rarity && age >= drop.bursts * BURST_EVERY_SECONDS) {
      drop.bursts++;
      this.effects.burst("dust", at, seconds, figure.accent);
    }
    const rarityName = catalog.get()?.golems?.rarities[rarity - 1]?.name ?? "";
    const text = language.get().words.quarry.found(rarityName, drop.name);
    if (!flown) this.signs.post({ key: drop.start, style: "find", text, color: figure.accent }, at, 3.6);
  }
}
