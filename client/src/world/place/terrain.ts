// Draws a place's tiles. The map is cut into square patches, each one mesh, which are made as they come into view and
// freed when they have long been out of it. So a frame costs the same on a map of any size.
import { Group, Matrix4, Mesh, Vector3 } from "three";
import type { Point } from "../../net/protocol";
import { isClearBetween, tileOf, type Place } from "../../state/place";
import type { Frame } from "../frame";
import { poolOf, type Pool } from "../lamps";
import { Figures } from "../models/figures";
import { lustrous } from "../models/lustre";
import { lamplit, paintWith, seeThrough } from "../models/patches";
import { scatter } from "../random";
import type { Theatre } from "../world";
import { fixturesAt, lampAt, type Fixture, type Lamp } from "./fixtures";
import { addFloor } from "./floors";
import { Land } from "./land";
import { Mesher } from "./mesher";
import { GROUND_DEPTH, GROUND_PAINT, sinkingOf, towardsCamera } from "./paint";
import { addBlock } from "./walls";

const PATCH_TILES = 16;
// A tile's looks depend on those this near.
const MARGIN_TILES = 2;
// The camera never sees further.
const PATCHES_ROUND = 4;
// A patch that is just out of view can still throw light, a shadow or a tall tree in.
const PATCH_RADIUS = PATCH_TILES * Math.SQRT1_2 + 4;
const MOST_PATCHES = 64;
// Beyond what the player is near, so many are made in a frame, and the rest wait for the next.
const PATCHES_A_FRAME = 1;
const FIXTURE_PAINT = paintWith(lustrous, lamplit, seeThrough);

interface Patch {
  mesh?: Mesh;
  fixtures: Fixture[];
  lamps: Lamp[];
  /** What it was made from, and its tiles there. */
  land: Land;
  signature: string;
}

const transform = new Matrix4();
const flame = new Vector3();

function signatureOf({ width, height, tiles }: Place, left: number, top: number): string {
  const [from, to] = [Math.max(0, left - MARGIN_TILES), Math.min(width, left + PATCH_TILES + MARGIN_TILES)];
  let signature = "";
  for (let y = Math.max(0, top - MARGIN_TILES); y < Math.min(height, top + PATCH_TILES + MARGIN_TILES); y++)
    if (from < to) signature += tiles.subarray(y * width + from, y * width + to).join();
  return signature;
}

function makePatch(land: Land, left: number, top: number): Patch {
  const patch: Patch = { fixtures: [], lamps: [], land, signature: signatureOf(land.map, left, top) };
  const mesher = new Mesher();
  let hasBlocks = false;
  for (let y = top; y < top + PATCH_TILES; y++) {
    for (let x = left; x < left + PATCH_TILES; x++) {
      addFloor(mesher, land, x, y);
      addBlock(mesher, land, x, y);
      hasBlocks ||= !!land.at(x, y).block;
      patch.fixtures.push(...fixturesAt(land, x, y));
      const lamp = lampAt(land, x, y);
      if (lamp) patch.lamps.push(lamp);
    }
  }
  const geometry = mesher.finish();
  const shadows = { castShadow: hasBlocks, receiveShadow: true, customDepthMaterial: GROUND_DEPTH };
  return { ...patch, mesh: geometry && Object.assign(new Mesh(geometry, GROUND_PAINT), shadows) };
}

/** All but the tiles that the ground is made from. */
function styleOf({ width, height, legend, sky }: Place): string {
  const { daylight, ground, cliffs, ground_figures, cliff_figures } = sky ?? {};
  return JSON.stringify([width, height, legend, daylight, ground, cliffs, ground_figures, cliff_figures]);
}

export class Terrain extends Group {
  private readonly figures = new Figures(FIXTURE_PAINT);
  /** Those that were seen last come last. */
  private readonly patches = new Map<string, Patch>();
  private pools = new WeakMap<Lamp, Pool>();
  private land?: Land;
  private made = 0;

  constructor(private readonly theatre: Theatre) {
    super();
    this.add(this.figures);
  }

  draw(map: Place, player: Point, frame: Frame): void {
    const { stage } = this.theatre;
    const land = this.landOf(map);
    this.made = this.patches.size ? 0 : -Infinity;
    this.figures.startFrame();
    towardsCamera.value.set(Math.sin(stage.turn), Math.cos(stage.turn));
    const [column, row] = [Math.floor(player.x / PATCH_TILES), Math.floor(player.y / PATCH_TILES)];
    for (let down = -PATCHES_ROUND; down <= PATCHES_ROUND; down++) {
      for (let across = -PATCHES_ROUND; across <= PATCHES_ROUND; across++) {
        const [left, top] = [(column + across) * PATCH_TILES, (row + down) * PATCH_TILES];
        if (!stage.sees({ x: left + PATCH_TILES / 2, y: top + PATCH_TILES / 2 }, PATCH_RADIUS)) continue;
        const patch = this.patchAt(land, left, top, Math.abs(across) <= 1 && Math.abs(down) <= 1);
        for (const fixture of patch?.fixtures ?? []) this.drawFixture(fixture, frame);
        for (const lamp of patch?.lamps ?? []) this.light(map, lamp, frame);
      }
    }
    for (const key of this.patches.keys()) if (this.patches.size > MOST_PATCHES) this.discard(key);
  }

  release(): void {
    this.figures.release();
    for (const key of this.patches.keys()) this.discard(key);
  }

  private landOf(map: Place): Land {
    if (this.land?.map === map) return this.land;
    if (this.land && styleOf(this.land.map) !== styleOf(map)) for (const key of this.patches.keys()) this.discard(key);
    this.pools = new WeakMap();
    return (this.land = new Land(map));
  }

  private patchAt(land: Land, left: number, top: number, isUrgent: boolean): Patch | undefined {
    const key = `${left} ${top}`;
    let patch = this.patches.get(key);
    if (patch && patch.land !== land && patch.signature === signatureOf(land.map, left, top)) patch.land = land;
    if (patch?.land !== land && (isUrgent || this.made++ < PATCHES_A_FRAME)) {
      this.discard(key);
      patch = makePatch(land, left, top);
      if (patch.mesh) this.add(patch.mesh);
    }
    this.patches.delete(key);
    if (patch) this.patches.set(key, patch);
    return patch;
  }

  private discard(key: string): void {
    this.patches.get(key)?.mesh?.removeFromParent().geometry.dispose();
    this.patches.delete(key);
  }

  private drawFixture(fixture: Fixture, { ambient }: Frame): void {
    const { stage, sprites } = this.theatre;
    const { figure, block, light, x, y } = fixture;
    // One on the cliffs is seen from further off than the ground below it.
    if (!stage.sees(fixture, 3 + (fixture.transform.elements[13] ?? 0))) return;
    transform.makeTranslation(0, block ? -sinkingOf(block) : 0, 0).multiply(fixture.transform);
    this.figures.draw(figure, transform, ambient + scatter(4, x, y) * 10);
    if (!light) return;
    flame.copy(this.figures.flameOf(figure)).applyMatrix4(transform);
    sprites.glow({ x: flame.x, y: flame.z }, flame.y, 1.1, light, 0.55 * flickerOf(fixture, ambient));
  }

  private light(map: Place, lamp: Lamp, { ambient }: Frame): void {
    const { stage, lamps } = this.theatre;
    if (!stage.sees(lamp, lamp.radius)) return;
    const reaches = (place: Point) => {
      const isInWall = !!this.land?.at(Math.floor(place.x), Math.floor(place.y)).block;
      return (
        !(isInWall && !tileOf(map, Math.floor(place.x), Math.floor(place.y))?.low) && isClearBetween(map, lamp, place)
      );
    };
    const pool = this.pools.get(lamp) ?? poolOf(lamp, lamp.radius, reaches);
    this.pools.set(lamp, pool);
    lamps.shine(pool, lamp.color, lamp.brightness * flickerOf(lamp, ambient));
  }
}

function flickerOf({ x, y }: Point, seconds: number): number {
  const time = seconds + scatter(4, x, y) * 10;
  return 1 + Math.sin(time * 9) * 0.04 + Math.sin(time * 14.3) * 0.03;
}
