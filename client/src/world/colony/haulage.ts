// Draws belts with the goods that ride on them, and the goods that wait at depots.
import { MathUtils, Matrix4, Vector3 } from "three";
import type { Belt, Depot } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { beltGoods, colony, tickNow } from "../../state/room";
import { goodsOn } from "../../state/trips";
import type { Frame } from "../frame";
import { Models } from "../models/models";
import { part, plainBlock } from "../models/shapes";
import type { Theatre } from "../world";

const BELT_HEIGHT = 0.19;
const GOODS_SIZE = 0.5;
const SLAT = [part("box", [0.07, 0.02, 0.46], [0, BELT_HEIGHT, 0], "#8d96ad")];
const SLATS_PER_TILE = 2;
const MOST_PILES = 3;
const FULL_PILE = 40;

/** The middle of a belt's tile. Beyond either end the belt is taken to run straight on. */
function middleOf({ tiles }: Belt, index: number): Point {
  const within = MathUtils.clamp(index, 0, tiles.length - 1);
  const [x, y] = tiles[within] ?? [0, 0];
  const [fromX, fromY] = tiles[2 * within - index] ?? [x, y];
  return { x: 2 * x - fromX + 0.5, y: 2 * y - fromY + 0.5 };
}

/** `along` counts tiles from the middle of the first. */
function placeOnBelt(belt: Belt, along: number): Point {
  const [from, to] = [middleOf(belt, Math.floor(along)), middleOf(belt, Math.floor(along) + 1)];
  const share = along - Math.floor(along);
  return { x: MathUtils.lerp(from.x, to.x, share), y: MathUtils.lerp(from.y, to.y, share) };
}

export class Haulage extends Models {
  private readonly transform = new Matrix4();
  private readonly size = new Vector3();

  constructor(private readonly theatre: Theatre) {
    super();
  }

  draw({ ambient }: Frame): void {
    this.startFrame();
    const { belts = [], depots = [] } = colony.get() ?? {};
    const tick = tickNow();
    for (const belt of belts) {
      const places = goodsOn(belt, beltGoods.get().get(belt.id), tick);
      const isRunning = ambient > 0 && (belt.drains || places.some((place, index) => place > index));
      this.drawBelt(belt, isRunning ? tick / belt.step_ticks : 0);
      for (const place of places) this.drawGood(belt, belt.tiles.length - 1 - place);
    }
    for (const depot of depots) this.drawPiles(depot);
  }

  private drawBelt(belt: Belt, travelled: number): void {
    for (let index = 0; index < belt.tiles.length; index++) {
      const [before, here, after] = [middleOf(belt, index - 1), middleOf(belt, index), middleOf(belt, index + 1)];
      if (!this.theatre.stage.sees(here, 1.5)) continue;
      const bend = `building.${belt.kind}.bend`;
      const isBend = before.x !== after.x && before.y !== after.y;
      const turn = Math.atan2(here.y - after.y, after.x - here.x);
      const look = isBend && this.looks?.[bend] ? bend : `building.${belt.kind}`;
      this.transform.makeRotationY(turn).setPosition(here.x, 0, here.y);
      this.look(look, () => plainBlock(1.25, 0.7, BELT_HEIGHT), true).draw(this.transform);
      for (let slat = 0; slat < SLATS_PER_TILE && !isBend; slat++) {
        const { x, y } = placeOnBelt(belt, index + ((travelled + slat / SLATS_PER_TILE) % 1) - 0.5);
        this.shadowless("slat", () => SLAT).draw(this.transform.setPosition(x, 0, y));
      }
    }
  }

  // It grows as it comes out of its source.
  private drawGood(belt: Belt, along: number): void {
    const place = placeOnBelt(belt, along);
    if (along <= -1 || !this.theatre.stage.sees(place, 1)) return;
    this.drawItem(belt.resource, place, BELT_HEIGHT, GOODS_SIZE * Math.min(1, along + 1));
  }

  private drawPiles({ x, y, stock }: Depot): void {
    const depot = colony.get()?.buildings.find((building) => building.x === x && building.y === y);
    if (!depot || !this.theatre.stage.sees(depot, 4)) return;
    const piles = Object.entries(stock).filter(([, amount]) => amount > 0);
    for (const [index, [item, amount]] of piles.slice(0, MOST_PILES).entries()) {
      const place = { x: x + ((index + 0.5) * depot.width) / MOST_PILES, y: y + depot.height + 0.1 };
      this.drawItem(item, place, 0.04, 0.35 + 0.3 * Math.min(1, amount / FULL_PILE));
    }
  }

  private drawItem(item: string, { x, y }: Point, height: number, size: number): void {
    this.transform.makeRotationY(0.4).scale(this.size.setScalar(size)).setPosition(x, height, y);
    this.theatre.puppets.drawItem(item, this.transform);
  }
}
