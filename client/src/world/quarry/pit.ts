// The quarry's floor and cliffs. None of it affects play.
import { Color, Group, MathUtils, Mesh, Vector3 } from "three";
import type { Point, Quarry } from "../../net/protocol";
import { distanceTo } from "../../state/things";
import { noise, scatter } from "../random";
import { PAINT } from "../models/paints";
import { flatGeometry } from "../models/shapes";

const SEED = 48;
const MARGIN_TILES = 32;
const PATCH_TILES = 16;
const STEP = { tiles: 2, height: 1.5, count: 3 };
const FLOOR = { pale: new Color("#ffe9c4"), dark: new Color("#fbcfa2") };
const PAVING = [new Color("#ffffff"), new Color("#f1e9f5")];
const CLIFF = [new Color("#e58c78"), new Color("#ffb98f")];
const GRASS = { lush: new Color("#74cc62"), dry: new Color("#b8e672") };

export function tilesOutside({ size }: Quarry, place: Point): number {
  return distanceTo({ x: 0, y: 0, width: size, height: size }, place);
}

// The south, with the gate, stays level. The other sides rise less steeply than the camera looks down, and hide little.
export function corner(map: Quarry, x: number, y: number): Vector3 {
  const steps = Math.min(STEP.count, Math.ceil(tilesOutside(map, { x, y: Math.min(y, map.size) }) / STEP.tiles));
  const height = steps * STEP.height * MathUtils.clamp((map.size + 2 - y) / 10, 0, 1);
  const isPaved = map.bases.some((base) => distanceTo(base, { x, y }) === 0);
  const nudge = (salt: number) => (isPaved ? 0 : (scatter(SEED + salt, x, y) - 0.5) * 0.6);
  return new Vector3(x + nudge(0), height && height + nudge(1), y + nudge(2));
}

function colorOf(map: Quarry, place: Point, corners: Vector3[]): Color {
  const heights = corners.map(({ y }) => y);
  const speckle = scatter(SEED, place.x * 16, place.y * 16) - 0.5;
  const patchiness = noise(SEED, place.x / 4, place.y / 4) + speckle * 0.3;
  const covers = (plot: Quarry["gate"]) => distanceTo(plot, place) === 0;
  const either = (colors: Color[], index: number) => new Color(colors[Math.floor(index) % 2]);
  if (Math.max(...heights) - Math.min(...heights) > 0.7) {
    return either(CLIFF, Math.max(...heights) / STEP.height + 0.5).multiplyScalar(1 + speckle * 0.2);
  }
  if (tilesOutside(map, place) > 2 + patchiness * 4) return GRASS.lush.clone().lerp(GRASS.dry, patchiness);
  if (map.bases.some(covers)) return either(PAVING, Math.floor(place.x) + Math.floor(place.y));
  const floor = FLOOR.pale.clone().lerp(FLOOR.dark, patchiness);
  const zone = map.zones.find(covers);
  return zone ? floor.lerp(new Color(zone.color), 0.62).multiplyScalar(1 + speckle * 0.14) : floor;
}

function patch(map: Quarry, left: number, top: number): Mesh {
  const positions: number[] = [];
  const colors: number[] = [];
  const addTriangle = (place: Point, ...corners: Vector3[]) => {
    const color = colorOf(map, place, corners);
    for (const each of corners) {
      positions.push(...each);
      colors.push(color.r, color.g, color.b);
    }
  };
  for (let y = top; y < top + PATCH_TILES; y++) {
    for (let x = left; x < left + PATCH_TILES; x++) {
      const [east, south] = [corner(map, x + 1, y), corner(map, x, y + 1)];
      addTriangle({ x: x + 0.3, y: y + 0.3 }, corner(map, x, y), south, east);
      addTriangle({ x: x + 0.7, y: y + 0.7 }, east, south, corner(map, x + 1, y + 1));
    }
  }
  const mesh = new Mesh(flatGeometry(positions, colors), PAINT);
  mesh.receiveShadow = true;
  return mesh;
}

export class Pit extends Group {
  private readonly patches: Mesh[] = [];
  private zones?: Quarry["zones"];

  /** Lays the ground again after a reload, which may have changed the zones' colours. */
  draw(map: Quarry): void {
    if (this.zones === map.zones) return;
    this.zones = map.zones;
    this.release();
    // In patches, so that those out of view cost nothing.
    for (let y = -MARGIN_TILES; y < map.size + MARGIN_TILES; y += PATCH_TILES) {
      for (let x = -MARGIN_TILES; x < map.size + MARGIN_TILES; x += PATCH_TILES) this.patches.push(patch(map, x, y));
    }
    this.add(...this.patches);
  }

  release(): void {
    for (const each of this.patches.splice(0)) each.removeFromParent().geometry.dispose();
  }
}
