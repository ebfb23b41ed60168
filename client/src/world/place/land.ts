// What the ground is like at each tile of a place, and beyond its edge. None of it affects play.
import { Color, MathUtils, Vector3 } from "three";
import type { Material, Tile } from "../../net/places";
import { tileOf, type Place } from "../../state/place";
import { distanceTo } from "../../state/things";
import { scatter } from "../random";

export interface Cell {
  material: Material;
  color: Color;
  /** The height of the block that stands on it, or 0. */
  block: number;
  /** Of its floor. */
  level: number;
  /** Whether its corners wander. */
  isWild: boolean;
  /** There is none beyond the edge. */
  tile?: Tile;
}

export const WALL_HEIGHT = 1.4;
const LOW_WALL_HEIGHT = 0.5;
export const CLIFF_STEP = { tiles: 2, height: 1.5, count: 3 };
const WANDER = 0.5;
const MEADOW = "#92da68";

const MATERIALS: Record<Material, { color: string; level?: number; isWild?: boolean }> = {
  stone: { color: "#bdb9bd" },
  brick: { color: "#b3adb6" },
  tile: { color: "#f8f2fa" },
  wood: { color: "#d6a268" },
  rock: { color: "#b4bac9", isWild: true },
  dirt: { color: "#d2a877", isWild: true },
  grass: { color: MEADOW, isWild: true },
  sand: { color: "#fbe0b2", isWild: true },
  snow: { color: "#edf3fc", isWild: true },
  water: { color: "#62cbe6", isWild: true, level: -0.22 },
  lava: { color: "#ff7a2e", isWild: true, level: -0.22 },
  void: { color: "#000000", level: -3 },
};

export const SIDES = [
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
] as const;

function cellFrom(tile: Tile): Cell {
  const isWall = tile.solid && !tile.figures?.length;
  const material = tile.material ?? (isWall || tile.height ? "brick" : "stone");
  const { color, level = 0, isWild = false } = MATERIALS[material];
  const block = level || !tile.solid ? 0 : (tile.height ?? (!isWall ? 0 : tile.low ? LOW_WALL_HEIGHT : WALL_HEIGHT));
  return { material, color: new Color(tile.color ?? color), block, level, isWild, tile };
}

export class Land {
  private readonly cells: Map<Tile | undefined, Cell>;
  private readonly beyond: Cell;

  constructor(readonly map: Place) {
    const { daylight, ground = daylight ? MEADOW : undefined } = map.sky ?? {};
    this.cells = new Map(map.legend.map((tile) => [tile, cellFrom(tile)]));
    this.beyond = { ...cellFrom({ material: ground ? "grass" : "void", color: ground }), tile: undefined };
  }

  at(x: number, y: number): Cell {
    return this.cellOf(tileOf(this.map, x, y));
  }

  cellOf(tile: Tile | undefined): Cell {
    return this.cells.get(tile) ?? this.beyond;
  }

  /** Whether there is floor to be seen there. */
  isOpen(x: number, y: number): boolean {
    const { block, material } = this.at(x, y);
    return !block && material !== "void";
  }

  /** The floor that a tile has. One that says nothing of its floor takes its neighbours'. */
  floorAt(x: number, y: number): Cell {
    const isBorrowing = ({ tile, block }: Cell) => !!block || (!!tile && !tile.material && !tile.color);
    const own = this.at(x, y);
    if (!isBorrowing(own)) return own;
    const around = SIDES.map((side) => this.at(x + side.x, y + side.y));
    const floors = around.filter((cell) => cell.tile && !isBorrowing(cell) && !cell.level);
    const likeness = (floor: Cell) => floors.filter((other) => other === floor).length;
    const isPlain = own.tile && !own.block && !own.tile.figures?.length;
    // A tile with nothing on it, such as a spawn, gives way only to a floor that is on most sides of it.
    return (
      floors.toSorted((a, b) => likeness(b) - likeness(a)).find((floor) => likeness(floor) > Number(isPlain)) ?? own
    );
  }

  tilesOutside(x: number, y: number): number {
    return distanceTo({ x: 0, y: 0, width: this.map.width, height: this.map.height }, { x, y });
  }

  /** Where four tiles meet. Between wild ones it is off the grid, which is what makes the ground look low-poly. */
  corner(x: number, y: number): Vector3 {
    const around = [this.floorAt(x - 1, y - 1), this.floorAt(x, y - 1), this.floorAt(x - 1, y), this.floorAt(x, y)];
    const wanders = around.every(({ isWild }) => isWild);
    const nudge = (salt: number) => (wanders ? (scatter(salt, x, y) - 0.5) * WANDER : 0);
    const height = this.cliffHeight(x, y);
    return new Vector3(x + nudge(1), height && height + nudge(2), y + nudge(3));
  }

  // The south stays level. The other sides rise less steeply than the camera looks down, and so hide little.
  private cliffHeight(x: number, y: number): number {
    const { height, sky } = this.map;
    if (!sky?.cliffs) return 0;
    const steps = Math.min(CLIFF_STEP.count, Math.ceil(this.tilesOutside(x, Math.min(y, height)) / CLIFF_STEP.tiles));
    return steps * CLIFF_STEP.height * MathUtils.clamp((height + 2 - y) / 10, 0, 1);
  }
}
