// A prize coming to light: it rises in a beam of its accent, for longer the higher its rank, and then flies to a player.
import { Color, MathUtils, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Effect } from "../../net/places";
import type { Point } from "../../net/protocol";
import { findOf } from "../../sound/cues";
import { play } from "../../sound/speaker";
import { now } from "../frame";
import { Model, UNTINTED } from "../models/model";
import { Models } from "../models/models";
import { part } from "../models/shapes";
import type { Theatre } from "../world";

type Reveal = Effect<"reveal"> & { rank: number; at: Point; start: number; bursts: number };

const MOST_AT_ONCE = 8;
const RISE_SECONDS = 0.7;
const FLIGHT_SECONDS = 0.5;
const BURST_EVERY_SECONDS = 0.45;
const HOVER = { height: 1.2, size: 1.6 };
const BEAM = [1, 0.6, 0.25].map((width) => part("cylinder", [width, 14, width], [0, 7, 0], "#ffffff"));
const LIGHT = new MeshBasicMaterial({ transparent: true, opacity: 0.25, depthWrite: false });

const transform = new Matrix4();
const secondsOnShow = ({ rank }: Reveal) => 2.2 + rank * 0.5;

export class Reveals extends Models {
  private reveals: Reveal[] = [];

  constructor(private readonly theatre: Theatre) {
    super();
  }

  begin(effect: Effect<"reveal">, at: Point): void {
    const { rank = 1 } = effect;
    // A page that is out of sight draws no frames, and so ends none.
    this.reveals = [...this.reveals.slice(1 - MOST_AT_ONCE), { ...effect, rank, at, start: now(), bursts: 0 }];
    play(findOf(rank), at);
  }

  draw(ambient: number): void {
    this.startFrame();
    this.reveals = this.reveals.filter((reveal) => now() - reveal.start < secondsOnShow(reveal) + FLIGHT_SECONDS);
    for (const reveal of this.reveals) this.drawReveal(reveal, now() - reveal.start, ambient);
  }

  private drawReveal(reveal: Reveal, age: number, ambient: number): void {
    const { stage, crowd, figures, effects, signs } = this.theatre;
    const { at, figure, rank, text } = reveal;
    const risen = 1 - (1 - Math.min(1, age / RISE_SECONDS)) ** 3;
    const flown = MathUtils.smoothstep(age - secondsOnShow(reveal), 0, FLIGHT_SECONDS);
    const finder = crowd.placeOf(reveal.to ?? "") ?? at;
    const place = new Vector3(at.x, HOVER.height * risen, at.y).lerp(new Vector3(finder.x, 0.6, finder.y), flown);
    const size = Math.max(0.01, HOVER.size * risen * (1 - flown));
    const twirl = ambient && risen * Math.PI * 4 + Math.sin(age * 2) * 0.3;
    transform.makeRotationY(stage.turn + twirl).scale(new Vector3().setScalar(size));
    figures.draw({ ...figure, glow: Math.max(0.6, figure.glow ?? 0) }, transform.setPosition(place), ambient);

    const width = Math.max(0.01, (1 + rank * 0.25) * risen * (1 - flown));
    const behind = stage.towardsCamera(at, -width / 2);
    transform.makeScale(width, 1, width).setPosition(behind.x, 0, behind.y);
    this.cached("beam", () => new Model(BEAM, { paint: LIGHT, shadowless: true })).draw(
      transform,
      new Color(figure.accent ?? "#ffffff").lerp(UNTINTED, 0.25),
    );
    if (reveal.bursts < rank && age >= reveal.bursts * BURST_EVERY_SECONDS) {
      reveal.bursts++;
      effects.burst("sparks", at, {
        colors: [figure.accent ?? "#ffffff", "#ffffff"],
        count: 18,
        reach: 2.6,
        seconds: 0.9,
      });
    }
    if (text && !flown) signs.post({ key: reveal.start, style: "reveal-tag", text, color: figure.accent }, at, 3.6);
  }
}
