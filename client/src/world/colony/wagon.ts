// The caravan, which rolls up to the market, waits there under its name, and rolls away.
import { MathUtils, Matrix4, Vector3 } from "three";
import type { Caravan } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { play } from "../../sound/speaker";
import { catalog } from "../../state/catalog";
import { battle, colony } from "../../state/room";
import { isFree, tileAt } from "../../state/things";
import { isWalled } from "../../state/tiles";
import { now, type Frame } from "../frame";
import { Models } from "../models/models";
import { OUTDOOR_PAINT } from "../models/paints";
import { plainBlock } from "../models/shapes";
import type { Theatre } from "../world";

const LONGEST_RUN = 10;
const ROLL_SECONDS = 6;
const SIZE = 0.85;

/** How many tiles lie open from a place in one direction. */
function runFrom({ x, y }: Point, east: number): number {
  const isOpen = (tile: Point) => isFree(tileAt(tile)) && !isWalled(tile);
  let tiles = 0;
  while (tiles < LONGEST_RUN && isOpen({ x: x + east * (tiles + 1), y })) tiles++;
  return tiles;
}

export class Wagon extends Models {
  private caravan?: Caravan;
  /** When it began to roll. One that was there before the player never does. */
  private since = -Infinity;
  private isLeaving = false;
  /** The ground that it covers, from west to east. */
  private run = { behind: 0, ahead: 0 };
  private readonly transform = new Matrix4();

  constructor(private readonly theatre: Theatre) {
    super(OUTDOOR_PAINT);
    this.caravan = colony.get()?.caravan || undefined;
    theatre.finally(
      colony.watchChanges((before, after) => before && after && this.follow(before.caravan, after.caravan)),
    );
  }

  draw({ ambient }: Frame): void {
    this.startFrame();
    const { caravan, isLeaving, run } = this;
    const share = ambient ? Math.min(1, (now() - this.since) / ROLL_SECONDS) : 1;
    if (!caravan || (isLeaving && share === 1)) return;
    const away = isLeaving ? share : 1 - share;
    const place = { x: caravan.x + away * away * (isLeaving ? run.ahead : -run.behind), y: caravan.y };
    if (!this.theatre.stage.sees(place, 3)) return;
    const size = SIZE * (1 - MathUtils.smoothstep(away, 0.9, 1));
    this.transform
      .makeRotationX(Math.sin(ambient * 9) * 0.05 * Math.min(1, away * 4))
      .scale(new Vector3().setScalar(size))
      .setPosition(place.x, 0, place.y);
    const model = this.look(`caravan.${caravan.kind}`, () => plainBlock(2, 1, 1.2));
    model.draw(this.transform);
    const text = catalog.get()?.colony?.caravans[caravan.kind]?.name;
    if (!away && !battle.get()) this.theatre.signs.post({ key: 0, style: "caravan", text }, place, model.height * SIZE);
  }

  private follow(before: Caravan | false, after: Caravan | false): void {
    const caravan = after || before;
    if (!caravan) return;
    this.caravan = caravan;
    if (!before === !after) return;
    this.isLeaving = !after;
    this.since = now();
    this.run = { behind: runFrom(caravan, -1), ahead: runFrom(caravan, 1) };
    if (after) play("fanfare", after);
  }
}
