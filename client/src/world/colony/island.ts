// The ground, the shore and the flowers. None of it affects play.
import { Color, MathUtils, Matrix4, Mesh, Vector3, type BufferGeometry } from "three";
import type { Ground, Part, Point } from "../../net/protocol";
import { colony } from "../../state/room";
import { theme } from "../../state/theme";
import { distanceTo } from "../../state/things";
import { beltAt, hasRoad } from "../../state/tiles";
import { Models } from "../models/models";
import { noise, scatter } from "../random";
import { PAINT } from "../models/paints";
import { flatGeometry, geometryOf } from "../models/shapes";
import type { Stage } from "../stage";

/** `shore` runs from the sand outwards, after one ring of grass. In winter the shallows freeze. */
const MEADOW: Ground = {
  lush: "#74cc62",
  dry: "#b8e672",
  road: "#e6cd96",
  grass: "#6fc255",
  flowers: ["#ffffff", "#ffa3c4", "#ffe56b", "#c4a8ff"],
  shore: ["#f8e6b0", "#efd69a", "#d5f7f0", "#98e7e3", "#80dbe5", "#6fd2e6"],
  sea: "#62cbe6",
};
const WINTER: Ground = {
  ...MEADOW,
  lush: "#d5e3f7",
  dry: "#ffffff",
  shore: ["#f1f0f2", "#e4e6f0", "#e9f8ff", "#cfeefc", "#bbe4f8", "#f2fbff"],
  sea: "#6aaee0",
};
const SHORE_TILES = MEADOW.shore.length + 1;
const SEA_TILES = 80;
const SEA_LEVEL = -0.45;
const PATCH_TILES = 20;
const TUFTS_PER_TILE = 0.3;

const blade = (x: number, height: number, color: string): Part => ({
  shape: "pyramid",
  size: [0.08, height, 0.08],
  at: [x, height / 2, Math.abs(x) / 2],
  turn: [0, 0, -x * 220],
  color,
});

// White, and tinted for the ground that they grow on.
const GRASS_TUFT = [blade(-0.08, 0.18, "#f0f0f0"), blade(0, 0.26, "#ffffff"), blade(0.08, 0.2, "#e2e2e2")];
const PETALS: Part[] = [{ shape: "sphere", size: [0.19, 0.08, 0.19], at: [0, 0.17, 0], color: "#ffffff" }];
const STALK: Part[] = [
  blade(0, 0.2, "#58ad4d"),
  { shape: "pyramid", size: [0.07, 0.05, 0.07], at: [0, 0.23, 0], color: "#ffb938" },
];

/** The colours of the land that the colony is in. */
export const groundOf = (): Ground => theme.get()?.ground ?? MEADOW;

export class Island extends Models {
  private readonly patches: Mesh[] = [];
  private season?: Ground;
  /** `bloom` is from 0 to 1, and picks a flower's colour. */
  private readonly tufts: (Point & { bloom?: number; transform: Matrix4 })[] = [];

  constructor(
    private readonly seed: number,
    private readonly size: number,
  ) {
    super();
    for (let index = 0; index < size * size * TUFTS_PER_TILE; index++) this.addTuft(index);
  }

  draw(stage: Stage, winter: boolean): void {
    const season = winter ? WINTER : groundOf();
    if (this.season !== season) this.layGround(season);
    this.startFrame();
    if (winter) return;
    const buildings = colony.get()?.buildings.filter((building) => stage.sees(building, building.width * 2)) ?? [];
    const isCovered = (tuft: Point) =>
      hasRoad(tuft) || beltAt(tuft) || buildings.some((building) => distanceTo(building, tuft) === 0);
    const [grass, flowers] = [new Color(season.grass), season.flowers.map((color) => new Color(color))];
    for (const { bloom, transform } of this.tufts.filter((tuft) => stage.sees(tuft, 0.4) && !isCovered(tuft))) {
      if (bloom === undefined) {
        this.shadowless("grass", () => GRASS_TUFT).draw(transform, grass);
        continue;
      }
      this.shadowless("stalk", () => STALK).draw(transform);
      this.shadowless("petals", () => PETALS).draw(transform, flowers[Math.floor(bloom * flowers.length)]);
    }
  }

  override release(): void {
    super.release();
    this.clearGround();
  }

  private clearGround(): void {
    for (const patch of this.patches.splice(0)) patch.removeFromParent().geometry.dispose();
  }

  private layGround(season: Ground): void {
    this.season = season;
    this.clearGround();
    // In patches, so that those out of view cost nothing.
    for (let y = -SHORE_TILES; y < this.size + SHORE_TILES; y += PATCH_TILES) {
      for (let x = -SHORE_TILES; x < this.size + SHORE_TILES; x += PATCH_TILES) this.addPatch(x, y);
    }
    this.addSea(season.sea);
  }

  /** The way from the map's edge to a point outside it. Its longer side counts the rings of tiles around the map. */
  private offshore(x: number, y: number): { away: Vector3; ring: number } {
    const away = new Vector3(x - MathUtils.clamp(x, 0, this.size), 0, y - MathUtils.clamp(y, 0, this.size));
    return { away, ring: Math.max(Math.abs(away.x), Math.abs(away.z)) };
  }

  // The rings are stretched unevenly, so that the coast wanders and its corners are round.
  private corner(x: number, y: number): Vector3 {
    const { away, ring } = this.offshore(x, y);
    const nudge = (salt: number) => (scatter(this.seed + salt, x, y) - 0.5) * (ring ? 0.25 : 0.55);
    const edge = new Vector3(x, 0, y).sub(away);
    const wander = Math.min(ring, 2) * noise(this.seed + 1, edge.x / 4, edge.z / 4);
    const height = SEA_LEVEL * MathUtils.smoothstep(ring, 1, 3);
    return edge.add(away.setLength(ring * 0.8 + wander)).add(new Vector3(nudge(2), height, nudge(3)));
  }

  private colorAt(x: number, y: number): Color {
    const { lush, dry, shore: rings } = this.season ?? MEADOW;
    const shore = rings[Math.floor(this.offshore(x, y).ring) - 1];
    const speckle = scatter(this.seed + 4, x * 16, y * 16) - 0.5;
    if (shore) return new Color(shore).multiplyScalar(1 + speckle * 0.06);
    const dryness = 0.65 * noise(this.seed, x / 8, y / 8) + 0.35 * noise(this.seed + 5, x / 3, y / 3);
    return new Color(lush).lerp(new Color(dry), dryness + speckle * 0.2);
  }

  private addPatch(left: number, top: number): void {
    const positions: number[] = [];
    const colors: number[] = [];
    const addTriangle = (color: Color, ...corners: Vector3[]) => {
      for (const corner of corners) {
        positions.push(...corner);
        colors.push(color.r, color.g, color.b);
      }
    };
    const end = this.size + SHORE_TILES;
    for (let y = top; y < Math.min(top + PATCH_TILES, end); y++) {
      for (let x = left; x < Math.min(left + PATCH_TILES, end); x++) {
        const [east, south] = [this.corner(x + 1, y), this.corner(x, y + 1)];
        addTriangle(this.colorAt(x + 0.3, y + 0.3), this.corner(x, y), south, east);
        addTriangle(this.colorAt(x + 0.7, y + 0.7), east, south, this.corner(x + 1, y + 1));
      }
    }
    this.addGround(flatGeometry(positions, colors));
  }

  // Four sheets around the shore: one sheet under the whole island would have most pixels shaded twice.
  private addSea(color: string): void {
    const span = this.size + 2 * SEA_TILES;
    const away = (this.size + SEA_TILES) / 2;
    const sheets = [-away, away].flatMap((offset): Part[] => [
      { shape: "box", size: [span, 0.02, SEA_TILES], at: [0, 0, offset], color },
      { shape: "box", size: [SEA_TILES, 0.02, span], at: [offset, 0, 0], color },
    ]);
    this.addGround(geometryOf(sheets).translate(this.size / 2, SEA_LEVEL - 0.02, this.size / 2));
  }

  private addGround(geometry: BufferGeometry): void {
    const mesh = new Mesh(geometry, PAINT);
    mesh.receiveShadow = true;
    this.patches.push(mesh);
    this.add(mesh);
  }

  private addTuft(index: number): void {
    const chance = (salt: number) => scatter(this.seed + 6, index, salt);
    const [x, y] = [chance(0) * this.size, chance(1) * this.size];
    const inBloom = chance(2) < noise(this.seed + 7, x / 5, y / 5) ** 2 * 1.3;
    const transform = new Matrix4()
      .makeRotationY(chance(3) * 2 - 1)
      .scale(new Vector3().setScalar(0.75 + chance(4) * 0.45))
      .setPosition(x, 0, y);
    this.tufts.push({ x, y, transform, bloom: inBloom ? chance(5) : undefined });
  }
}
