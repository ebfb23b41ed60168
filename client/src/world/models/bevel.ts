// A cube with its edges cut off, which is what makes a box look like a toy's.
import { Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";

const SIDES = [-0.5, 0.5];
const SAMPLE = 0.25;

/** Each corner of a cube becomes three, one on each face that meets there. */
const POINTS = SIDES.flatMap((x) => SIDES.flatMap((y) => SIDES.map((z) => new Vector3(x, y, z)))).flatMap((corner) =>
  [0, 1, 2].map((face) => corner.clone().multiply(new Vector3().setScalar(1 - 2 * SAMPLE).setComponent(face, 1))),
);
const HULL = new ConvexGeometry(POINTS).getAttribute("position");

/** The corners of each triangle. The cube's side is 1, and `bevel` is cut from it along each axis. */
export function bevelledCube(bevel: Vector3): Vector3[] {
  const recut = (value: number, by: number) => (Math.abs(value) === 0.5 ? value : Math.sign(value) * (0.5 - by));
  return Array.from(
    { length: HULL.count },
    (_, i) => new Vector3(recut(HULL.getX(i), bevel.x), recut(HULL.getY(i), bevel.y), recut(HULL.getZ(i), bevel.z)),
  );
}
