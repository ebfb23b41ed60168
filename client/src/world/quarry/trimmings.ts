// Crystals and trees on the cliffs, toadstools on the floor, and rails along the lane. None of it affects play.
import { Matrix4, Vector3 } from "three";
import type { Figure, Point, Quarry } from "../../net/protocol";
import { distanceTo } from "../../state/things";
import { scatter } from "../random";
import type { Theatre } from "../world";
import { corner, tilesOutside } from "./pit";

const SEED = 71;
const MARGIN_TILES = 16;
const CLIFF_TILES = 6;
const CHANCE_A_TILE = { floor: 0.06, cliff: 0.18, grass: 0.13 };

type Trimming = Point & { figure: Figure; transform: Matrix4 };

function strew(map: Quarry, x: number, y: number): Trimming | undefined {
  const chance = (salt: number) => scatter(SEED + salt, x, y);
  const outside = tilesOutside(map, { x, y });
  const ground = outside > CLIFF_TILES ? "grass" : outside > 1 ? "cliff" : "floor";
  const isBuiltOn = [...map.bases, ...map.zones, map.gate].some((plot) => distanceTo(plot, { x, y }) < 1);
  if (isBuiltOn || chance(0) > CHANCE_A_TILE[ground]) return;
  const accent = map.zones[Math.floor(chance(1) * map.zones.length)]?.color;
  const look = { floor: "quarry.toadstools", cliff: "quarry.crystals", grass: "node.tree" }[ground];
  const transform = new Matrix4().makeRotationY(chance(2) * 7).scale(new Vector3().setScalar(0.9 + chance(3) * 0.7));
  return { x, y, figure: { look, accent }, transform: transform.setPosition(corner(map, x, y)) };
}

function layOut(map: Quarry): Trimming[] {
  const trimmings: Trimming[] = [];
  const lane = Math.max(...map.zones.map(({ y, height }) => y + height)) + 2.2;
  for (let x = -MARGIN_TILES; x < map.size + MARGIN_TILES; x++) {
    for (let y = -MARGIN_TILES; y < map.size + MARGIN_TILES; y++) {
      const trimming = Math.abs(y - lane) > 1 && strew(map, x, y);
      if (trimming) trimmings.push(trimming);
    }
    const transform = new Matrix4().setPosition(x + 0.5, 0, lane);
    if (x >= 0 && x < map.size) trimmings.push({ x, y: lane, figure: { look: "quarry.rails" }, transform });
  }
  return trimmings;
}

export class Trimmings {
  private zones?: Quarry["zones"];
  private laid: Trimming[] = [];

  constructor(private readonly theatre: Theatre) {}

  draw(map: Quarry): void {
    const { stage, figures } = this.theatre;
    if (this.zones !== map.zones) this.laid = layOut(map);
    this.zones = map.zones;
    // One on the cliffs is seen from further off than the ground below it.
    for (const trimming of this.laid)
      if (figures.has(trimming.figure.look) && stage.sees(trimming, 7))
        figures.draw(trimming.figure, trimming.transform, 0);
  }
}
