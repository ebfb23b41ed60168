// The block that stands on one tile: masonry, planks, or a lump of rock or hedge.
import { Vector3, type Color } from "three";
import { scatter } from "../random";
import { weathered } from "./floors";
import { SIDES, type Cell, type Land } from "./land";
import { pieceOf, within, type Mesher, type Quad } from "./mesher";

const BRICK = { gap: 0.014, bevel: 0.035, rise: 0.05 };
const CAP = { gap: -0.03, bevel: 0.07, rise: 0.09 };
const COURSE_HEIGHTS: Partial<Record<Cell["material"], number>> = { brick: 0.34, stone: 0.47 };
const MORTAR = 0.42;
const DEEPEST = 3;

/** How many tiles it is to the nearest floor, up to `DEEPEST`. */
function depthOf(land: Land, x: number, y: number): number {
  for (let depth = 1; depth < DEEPEST; depth++)
    for (let dy = -depth; dy <= depth; dy++)
      for (let dx = -depth; dx <= depth; dx++) if (land.isOpen(x + dx, y + dy)) return depth;
  return DEEPEST;
}

function squareAt(x: number, y: number, height: number): Quad {
  const corner = (dx: number, dy: number) => new Vector3(x + dx, height, y + dy);
  return [corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)];
}

function addMasonry(mesher: Mesher, { color, block, material }: Cell, face: Quad): void {
  const lay = (piece: Quad) => {
    const middle = within(piece, 0.5, 0.5);
    const proud = scatter(middle.y * 16, middle.x * 16, middle.z * 16);
    mesher.stone(weathered(color, middle, 0.36), piece, { ...BRICK, rise: BRICK.rise * (0.6 + proud * proud * 1.4) });
  };
  if (material === "wood") return [0, 1, 2].forEach((plank) => lay(pieceOf(face, plank / 3, 0, (plank + 1) / 3, 1)));
  const courses = Math.max(1, Math.round(block / (COURSE_HEIGHTS[material] ?? 0.7)));
  for (let course = 0; course < courses; course++) {
    const joint = (course % 2 ? 0.3 : 0.62) + scatter(course, face[0].x, face[0].z) * 0.12;
    lay(pieceOf(face, 0, course / courses, joint, (course + 1) / courses));
    lay(pieceOf(face, joint, course / courses, 1, (course + 1) / courses));
  }
}

function addBuilt(mesher: Mesher, land: Land, x: number, y: number, top: Color): void {
  const cell = land.at(x, y);
  const [foot, head] = [squareAt(x, y, 0), squareAt(x, y, cell.block - CAP.rise)];
  mesher.band(cell.color.clone().multiplyScalar(MORTAR), foot, head);
  SIDES.forEach((side, index) => {
    const [from = 0, to = 0] =
      [
        [0, 1],
        [1, 2],
        [3, 0],
        [2, 3],
      ][index] ?? [];
    const isSeen = land.at(x + side.x, y + side.y).block < cell.block;
    if (isSeen) addMasonry(mesher, cell, [foot[from], foot[to], head[to], head[from]] as Quad);
  });
  mesher.stone(weathered(top, head[0], 0.2), head, { ...CAP, rise: CAP.rise * (1 + scatter(3, x, y) * 0.5) });
}

/** It bulges at the waist, and its corners are all a little out. */
function addLump(mesher: Mesher, { color, block }: Cell, x: number, y: number, top: Color): void {
  const height = block * (0.85 + scatter(4, x, y) * 0.3);
  const ring = (share: number, spread: number) =>
    pieceOf(squareAt(x, y, height * share), -spread, -spread, 1 + spread, 1 + spread).map((corner, index) => {
      const nudge = (salt: number) => (scatter(salt * 64 + index * 16 + share * 10, x, y) - 0.5) * 0.2;
      return corner.add(new Vector3(nudge(1), share && nudge(2) * block, nudge(3)));
    }) as Quad;
  const [foot, waist, head] = [ring(0, 0.04), ring(0.62, 0.1), ring(1, -0.12)];
  mesher.band(weathered(color, foot[0], 0.25), foot, waist);
  mesher.band(weathered(color.clone().lerp(top, 0.6), waist[0], 0.25), waist, head);
  mesher.quad(weathered(top, head[0], 0.2), head);
}

export function addBlock(mesher: Mesher, land: Land, x: number, y: number): void {
  const cell = land.at(x, y);
  if (!cell.block) return;
  // Underground, the thick of the rock fades into the dark, so that the rooms stand out of it.
  const depth = land.map.sky?.daylight ? 0 : depthOf(land, x, y);
  const top = cell.color.clone().multiplyScalar([1.08, 1.15, 0.4, 0.16][depth] ?? 1);
  mesher.surface = { block: new Vector3(x + 0.5, cell.block, y + 0.5) };
  mesher.shade = (corner) => Math.min(1, 0.62 + corner.y * 0.5);
  if (cell.isWild) addLump(mesher, cell, x, y, top);
  else addBuilt(mesher, land, x, y, top);
}
