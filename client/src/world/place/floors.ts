// The floor of one tile: flagstones, planks, rough ground or water, and the bank down to a lower neighbour.
import { Color, Vector3 } from "three";
import type { Material } from "../../net/places";
import { noise, pick, scatter } from "../random";
import { CLIFF_STEP, SIDES, type Cell, type Land } from "./land";
import { pieceOf, within, type Mesher, type Quad } from "./mesher";

/** The corners of a stone, as shares of its tile. */
type Share = [u0: number, v0: number, u1: number, v1: number];

const SLAB = { gap: 0.016, bevel: 0.04, rise: 0.04 };
const GROUT = 0.5;
const SHADE_BY_A_WALL = 0.2;
const FLOWERS = ["#ffffff", "#ffa3c4", "#ffe56b", "#c4a8ff"] as const;
const CHECKER = new Color(0.86, 0.81, 0.9);
const FOAM = new Color("#d5f7f0");

const WHOLE: Share[] = [[0, 0, 1, 1]];
const PAVINGS: Partial<Record<Material, (x: number, y: number) => Share[]>> = {
  stone(x, y) {
    const [cut, other] = [0.36 + scatter(11, x, y) * 0.28, 0.36 + scatter(12, x, y) * 0.28];
    const along: Share[] = [
      [0, 0, 1, cut],
      [0, cut, 1, 1],
    ];
    const across: Share[] = [
      [0, 0, cut, 1],
      [cut, 0, 1, 1],
    ];
    const three: Share[] = [
      [0, 0, 1, cut],
      [0, cut, other, 1],
      [other, cut, 1, 1],
    ];
    return pick([WHOLE, WHOLE, WHOLE, along, across, three], scatter(13, x, y));
  },
  brick: (x, y) =>
    (x + y) % 2
      ? [
          [0, 0, 1, 0.5],
          [0, 0.5, 1, 1],
        ]
      : [
          [0, 0, 0.5, 1],
          [0.5, 0, 1, 1],
        ],
  wood: () => [0, 1, 2].map((plank) => [0, plank / 3, 1, (plank + 1) / 3]),
};

/** The colour drifts in broad patches, yellower where it is paler, and each face differs a little from the next. */
export function weathered(color: Color, { x, y, z }: Vector3, speckle: number): Color {
  const patch = 0.65 * noise(5, x / 6, z / 6) + 0.35 * noise(6, x / 2.5, z / 2.5) - 0.5;
  const shade = 1 + (scatter(7 + y * 16, x * 16, z * 16) - 0.5) * speckle;
  return new Color(
    color.r * (1 + patch * 0.5),
    color.g * (1 + patch * 0.32),
    color.b * (1 + patch * 0.12),
  ).multiplyScalar(shade);
}

/** Less light gets to the floor beside a wall. */
function shadeOf(land: Land, x: number, y: number): (corner: Vector3) => number {
  const at = (cornerX: number, cornerY: number) => {
    const walls = [-1, 0].flatMap((dx) => [-1, 0].filter((dy) => land.at(cornerX + dx, cornerY + dy).block));
    return 1 - walls.length * SHADE_BY_A_WALL;
  };
  const [a, b, c, d] = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
  return (corner) => {
    const [u, v] = [corner.x - x, corner.z - y];
    return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v;
  };
}

function pave(mesher: Mesher, { color }: Cell, square: Quad, shares: Share[]): void {
  const bed = square.map((corner) => corner.clone().setY(-SLAB.rise)) as Quad;
  mesher.quad(color.clone().multiplyScalar(GROUT), bed);
  for (const share of shares) {
    const slab = pieceOf(bed, ...share);
    const middle = within(slab, 0.5, 0.5);
    const rise = SLAB.rise * (0.7 + scatter(8, middle.x * 16, middle.z * 16) * 0.6);
    mesher.stone(weathered(color, middle, 0.36), slab, { ...SLAB, rise });
  }
}

function colorOfRough(land: Land, { color, tile }: Cell, corners: Vector3[]): Color {
  const middle = corners.reduce((sum, corner) => sum.addScaledVector(corner, 1 / 3), new Vector3());
  const { cliffs } = land.map.sky ?? {};
  if (tile || !cliffs) return weathered(color, middle, 0.12);
  const heights = corners.map(({ y }) => y);
  const [top, isSteep] = [Math.max(...heights), Math.max(...heights) - Math.min(...heights) > 0.7];
  const isPale = !isSteep || Math.round(top / CLIFF_STEP.height) % 2;
  if (!isSteep && land.tilesOutside(middle.x, middle.z) > 2 + noise(9, middle.x / 4, middle.z / 4) * 4)
    return weathered(color, middle, 0.12);
  const rock = new Color(cliffs).offsetHSL(
    isSteep ? (isPale ? 0.03 : 0) : 0.055,
    isPale ? 0.3 : 0,
    isSteep ? (isPale ? 0.12 : 0) : 0.22,
  );
  return weathered(rock, middle, isSteep ? 0.2 : 0.08);
}

function strew(mesher: Mesher, { material, color }: Cell, square: Quad, x: number, y: number): void {
  const chance = (salt: number) => scatter(20 + salt, x, y);
  const foot = within(square, 0.2 + chance(1) * 0.6, 0.2 + chance(2) * 0.6);
  const above = (dx: number, height: number) => new Vector3(dx, height, 0).add(foot);
  if (material === "grass" && chance(0) < 0.3) {
    const green = color.clone().multiplyScalar(0.72);
    for (const lean of [-1, 0, 1])
      mesher.spike(green, above(lean * 0.07, 0), 0.05, above(lean * 0.15, 0.27 - Math.abs(lean) * 0.07));
    if (chance(3) < 0.3) mesher.spike(new Color(pick(FLOWERS, chance(4))), above(0, 0.22), 0.12, above(0, 0.28));
  } else if (["stone", "rock", "dirt", "sand"].includes(material) && chance(0) < 0.09) {
    const grey = color.clone().multiplyScalar(0.8);
    mesher.spike(grey, foot, 0.1 + chance(3) * 0.08, above(0.02, 0.12));
    mesher.spike(grey, above(0.19, 0), 0.07, above(0.19, 0.07));
  }
}

function addBanks(mesher: Mesher, land: Land, x: number, y: number, [sw, se, ne, nw]: Quad): void {
  const { level, color, material } = land.at(x, y).block ? land.at(x, y) : land.floorAt(x, y);
  const edges = [
    [sw, se],
    [se, ne],
    [nw, sw],
    [ne, nw],
  ] as const;
  SIDES.forEach((side, index) => {
    const [beside, [from, to] = edges[0]] = [land.at(x + side.x, y + side.y), edges[index]];
    if (beside.level >= level) return;
    const earth = material === "grass" ? new Color("#b98a5c") : color.clone().multiplyScalar(0.7);
    const below = (corner: Vector3) => corner.clone().setY(beside.level);
    mesher.quad(weathered(earth, from, 0.2), [below(from), below(to), to, from]);
  });
}

export function addFloor(mesher: Mesher, land: Land, x: number, y: number): void {
  const cell = land.floorAt(x, y);
  const { material, level } = cell;
  if (material === "void") return;
  const square = [land.corner(x, y + 1), land.corner(x + 1, y + 1), land.corner(x + 1, y), land.corner(x, y)] as Quad;
  for (const corner of square) corner.y += level;
  mesher.surface = {};
  mesher.shade = undefined;
  addBanks(mesher, land, x, y, square);
  const isCovered = !!land.at(x, y).block;
  const paving = !isCovered && PAVINGS[material];
  mesher.shade = shadeOf(land, x, y);
  if (paving) {
    pave(mesher, cell, square, paving(x, y));
  } else if (material === "tile") {
    mesher.quad((x + y) % 2 ? cell.color.clone().multiply(CHECKER) : cell.color, square);
  } else {
    if (material === "water" || material === "lava") mesher.surface = { shine: material };
    const isShore = material === "water" && SIDES.some((side) => !land.at(x + side.x, y + side.y).level);
    const [sw, se, ne, nw] = square;
    for (const corners of [
      [nw, sw, ne],
      [ne, sw, se],
    ])
      mesher.triangle(colorOfRough(land, cell, corners).lerp(FOAM, isShore ? 0.16 : 0), ...corners);
  }
  if (!isCovered && square.every((corner) => !corner.y)) strew(mesher, cell, square, x, y);
}
