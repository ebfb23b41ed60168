// Draws walls as a pier on each tile, linked to its neighbours, and turns each gate to stand in its wall.
import { Matrix4 } from "three";
import { colony } from "../../state/room";
import { hasRoad, laidAs, wallAt } from "../../state/tiles";
import { Models } from "../models/models";
import { OUTDOOR_PAINT } from "../models/paints";
import { plainBlock } from "../models/shapes";
import { scatter } from "../random";
import type { Stage } from "../stage";

const SOUTHWARDS = -Math.PI / 2;

function isStanding(x: number, y: number): boolean {
  const [, , kind, broken] = wallAt({ x, y }) ?? [];
  return !!kind && !broken;
}

/** In line with the wall, or where there is none, across the road. */
function runsSouth(x: number, y: number): boolean {
  if (wallAt({ x: x - 1, y }) ?? wallAt({ x: x + 1, y })) return false;
  return !!(wallAt({ x, y: y - 1 }) ?? wallAt({ x, y: y + 1 })) || hasRoad({ x: x - 1, y }) || hasRoad({ x: x + 1, y });
}

export class Walls extends Models {
  private readonly transform = new Matrix4();

  constructor() {
    super(OUTDOOR_PAINT);
  }

  draw(stage: Stage): void {
    this.startFrame();
    for (const [x, y, kind, broken] of colony.get()?.walls ?? []) {
      if (!stage.sees({ x, y }, 3)) continue;
      const at = (turn: number) => this.transform.makeRotationY(turn).setPosition(x + 0.5, 0, y + 0.5);
      if (broken) {
        const turn = (Math.floor(scatter(6, x, y) * 4) * Math.PI) / 2;
        this.look("building.wall.broken", () => plainBlock(1, 1, 0.15), true).draw(at(turn));
        continue;
      }
      const turn = laidAs(kind) === "gate" && runsSouth(x, y) ? SOUTHWARDS : 0;
      this.look(`building.${kind}`, () => plainBlock(1.25, 1.25, 1)).draw(at(turn));
      if (isStanding(x + 1, y)) this.drawLink(kind, wallAt({ x: x + 1, y })?.[2], at(0));
      if (isStanding(x, y + 1)) this.drawLink(kind, wallAt({ x, y: y + 1 })?.[2], at(SOUTHWARDS));
    }
  }

  private drawLink(kind: string, neighbour: string | undefined, transform: Matrix4): void {
    const look = [kind, neighbour].map((each) => `building.${each}.link`).find((name) => this.looks?.[name]);
    if (look) this.look(look, () => []).draw(transform);
  }
}
