// What stands on tiles and never moves: figures such as torches and trees, and the light that they give.
import { MathUtils, Matrix4, Vector3 } from "three";
import type { Figure, Point } from "../../net/protocol";
import { pick, scatter } from "../random";
import { CLIFF_STEP, SIDES, type Land } from "./land";

export interface Fixture extends Point {
  figure: Figure;
  transform: Matrix4;
  /** The middle and the height of the wall that it is on, with which it sinks. */
  block?: Vector3;
  /** The colour of the glow round its flame. */
  light?: string;
}

export interface Lamp extends Point {
  color: string;
  radius: number;
  brightness: number;
}

const TORCH = { radius: 6, brightness: 2.2 };
const LAVA = { radius: 2.6, brightness: 0.45 };
const STREWN_TILES = 18;
const CHANCE_A_TILE = { cliff: 0.18, ground: 0.13 };

/** A figure has its back to a wall and its face to the room. Between two walls, as a door is, it spans the gap. */
function sideFaced(land: Land, x: number, y: number): Point {
  const isWall = (dx: number, dy: number) => Number(!!land.at(x + dx, y + dy).block);
  const merit = ({ x: dx, y: dy }: Point) =>
    land.isOpen(x + dx, y + dy) && land.at(x + dx, y + dy).tile
      ? 1 + isWall(-dx, -dy) + 2 * isWall(dy, dx) * isWall(-dy, -dx)
      : 0;
  return SIDES.reduce((best: Point, side) => (merit(side) > merit(best) ? side : best), SIDES[0]);
}

/** One of the figures, on this share of tiles, each turned and sized in its own way. */
function strewn(figures: Figure[], share: number, foot: Vector3): Fixture[] {
  const chance = (salt: number) => scatter(70 + salt, foot.x * 4, foot.z * 4);
  const [first, ...rest] = figures;
  if (!first || chance(0) >= share) return [];
  const transform = new Matrix4().makeRotationY(chance(2) * 7).scale(new Vector3().setScalar(0.9 + chance(3) * 0.6));
  return [{ x: foot.x, y: foot.z, figure: pick([first, ...rest], chance(1)), transform: transform.setPosition(foot) }];
}

function beyondTheEdge(land: Land, x: number, y: number): Fixture[] {
  const { cliffs, cliff_figures = [], ground_figures = [] } = land.map.sky ?? {};
  const outside = land.tilesOutside(x, y);
  if (outside < 2 || outside > STREWN_TILES) return [];
  return cliffs && outside <= CLIFF_STEP.tiles * CLIFF_STEP.count
    ? strewn(cliff_figures, CHANCE_A_TILE.cliff, land.corner(x, y))
    : strewn(ground_figures, CHANCE_A_TILE.ground, land.corner(x, y));
}

export function fixturesAt(land: Land, x: number, y: number): Fixture[] {
  const { tile, block, level } = land.at(x, y);
  if (!tile) return beyondTheEdge(land, x, y);
  const { figures = [], facing, light } = tile;
  if (!figures.length) return [];
  const middle = { x: x + 0.5, y: y + 0.5 };
  const wall = block ? new Vector3(middle.x, block, middle.y) : undefined;
  if (tile.scatter !== undefined) {
    const off = (salt: number) => (scatter(salt, x, y) - 0.5) * (tile.solid ? 0.2 : 0.6);
    const foot = new Vector3(middle.x + off(1), block || Math.max(level, -0.22), middle.y + off(2));
    return strewn(figures, tile.scatter, foot).map((fixture) => ({ ...fixture, block: wall }));
  }
  const side = sideFaced(land, x, y);
  const turn = facing === undefined ? Math.atan2(side.x, side.y) : MathUtils.degToRad(90 - facing);
  const transform = new Matrix4().makeRotationY(turn).setPosition(middle.x, 0, middle.y);
  return figures.map((figure) => ({ ...middle, figure, transform, block: wall, light }));
}

export function lampAt(land: Land, x: number, y: number): Lamp | undefined {
  const { tile, block, material, color } = land.at(x, y);
  const middle = { x: x + 0.5, y: y + 0.5 };
  if (material === "lava") return { ...middle, ...LAVA, color: tile?.light ?? `#${color.getHexString()}` };
  if (!tile?.light) return;
  // One that is on a wall shines from in front of it.
  const side = block ? sideFaced(land, x, y) : { x: 0, y: 0 };
  return { x: middle.x + side.x * 0.9, y: middle.y + side.y * 0.9, ...TORCH, color: tile.light };
}
