// Turns the parts of a look into geometry.
import {
  BoxGeometry,
  BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  IcosahedronGeometry,
  MathUtils,
  Matrix4,
  Vector3,
} from "three";
import type { Part, Vector } from "../../net/protocol";
import { bevelledCube } from "./bevel";

export function part(shape: Part["shape"], size: Vector, at: Vector, color: string, turn?: Vector): Part {
  return { shape, size, at, color, turn };
}

export const pair = (make: (side: number) => Part) => [make(-1), make(1)];

/** The corners of each triangle, stretched to fill a cube of side 1 about the origin. */
function unitCorners(geometry: BufferGeometry): Vector3[] {
  geometry.center().computeBoundingBox();
  const size = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3(1, 1, 1);
  const positions = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute("position");
  return Array.from({ length: positions.count }, (_, i) =>
    new Vector3().fromBufferAttribute(positions, i).divide(size),
  );
}

const SHAPES: Record<Part["shape"], Vector3[]> = {
  box: unitCorners(new BoxGeometry()),
  sphere: unitCorners(new IcosahedronGeometry(1, 1)),
  cylinder: unitCorners(new CylinderGeometry(1, 1, 1, 8).rotateY(Math.PI / 8)),
  cone: unitCorners(new ConeGeometry(1, 1, 8).rotateY(Math.PI / 8)),
  pyramid: unitCorners(new ConeGeometry(1, 1, 4).rotateY(Math.PI / 4)),
  prism: unitCorners(new CylinderGeometry(1, 1, 1, 3).rotateX(-Math.PI / 2)),
};

// Berries and eyes are a few pixels across, where a quarter of the triangles looks the same.
const BEAD = unitCorners(new IcosahedronGeometry(1, 0));
const LARGEST_BEAD = 0.25;

// Thinner boxes are trim, whose edges nobody would see.
const BEVEL = { thinnest: 0.14, share: 0.16, widest: 0.06 };

function cornersOf({ shape, size }: Part): Vector3[] {
  const least = Math.min(...size);
  if (shape === "box" && least >= BEVEL.thinnest) {
    const width = Math.min(BEVEL.widest, least * BEVEL.share);
    return bevelledCube(new Vector3(width, width, width).divide(new Vector3(...size)));
  }
  return shape === "sphere" && Math.max(...size) <= LARGEST_BEAD ? BEAD : (SHAPES[shape] ?? SHAPES.box);
}

/** Triangles that share no corners, so that each face is flat. */
export function flatGeometry(positions: number[], colors: number[]): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  return geometry;
}

export function geometryOf(parts: Part[]): BufferGeometry {
  const positions: number[] = [];
  const colors: number[] = [];
  const accents: number[] = [];
  for (const part of parts) {
    const [x = 0, y = 0, z = 0] = part.turn?.map(MathUtils.degToRad) ?? [];
    const transform = new Matrix4()
      .makeRotationFromEuler(new Euler(x, y, z))
      .scale(new Vector3(...part.size))
      .setPosition(...(part.at ?? [0, 0, 0]));
    const color = new Color(part.color);
    for (const corner of cornersOf(part)) {
      positions.push(...corner.clone().applyMatrix4(transform));
      colors.push(color.r, color.g, color.b);
      accents.push(part.accent ? 1 : 0);
    }
  }
  return flatGeometry(positions, colors).setAttribute("accent", new Float32BufferAttribute(accents, 1));
}

/** What a thing without a look is drawn as. */
export function plainBlock(width: number, depth: number, height = 0.8): Part[] {
  return [{ shape: "box", size: [width * 0.8, height, depth * 0.8], at: [0, height / 2, 0], color: "#c9b79c" }];
}
