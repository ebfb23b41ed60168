// Draws roads as a round patch on each tile, joined to its neighbours.
import { Color, Matrix4 } from "three";
import { colony } from "../../state/room";
import { hasRoad } from "../../state/tiles";
import { Models } from "../models/models";
import { packs } from "../models/packs";
import { scatter } from "../random";
import { part } from "../models/shapes";
import type { Stage } from "../stage";
import { groundOf } from "./island";

// Tinted for the land.
const EARTH = "#ffffff";
const WIDTH = 0.86;
// Above the bare earth that some looks stand on.
const THICKNESS = 0.07;

const PATCH = [part("cylinder", [WIDTH, THICKNESS, WIDTH], [0, 0, 0], EARTH)];
const SLAB = [part("box", [1, THICKNESS, 1], [0, 0, 0], EARTH)];
const slab = (width: number, depth: number, x: number, z: number) =>
  new Matrix4().makeScale(width, 1, depth).setPosition(x, 0, z);
const EAST = slab(1, WIDTH, 0.5, 0);
const SOUTH = slab(WIDTH, 1, 0, 0.5);
/** Fills the hole in the middle of four tiles. */
const CORNER = slab(1 - WIDTH, 1 - WIDTH, 0.5, 0.5);
const COBBLES = [
  part("box", [0.24, 0.1, 0.19], [-0.17, 0, -0.12], "#cdb384", [0, 20, 0]),
  part("box", [0.17, 0.1, 0.15], [0.2, 0, -0.06], "#f6e6bd", [0, -25, 0]),
  part("box", [0.18, 0.1, 0.14], [0, 0, 0.22], "#c9c3b8", [0, 50, 0]),
];

export class Roads extends Models {
  private readonly transform = new Matrix4();
  private readonly joint = new Matrix4();

  draw(stage: Stage): void {
    this.startFrame();
    const earth = new Color(groundOf().road);
    for (const [x, y] of colony.get()?.roads ?? []) {
      if (!stage.sees({ x, y }, 2.5)) continue;
      const [east, south] = [hasRoad({ x: x + 1, y }), hasRoad({ x, y: y + 1 })];
      this.transform.makeTranslation(x + 0.5, 0, y + 0.5);
      if (packs.get().has("building.road")) {
        this.look("building.road", () => [], true).draw(this.transform);
        continue;
      }
      this.shadowless("patch", () => PATCH).draw(this.transform, earth);
      const joints = [east && EAST, south && SOUTH, east && south && hasRoad({ x: x + 1, y: y + 1 }) && CORNER];
      for (const joint of joints)
        if (joint) this.shadowless("slab", () => SLAB).draw(this.joint.multiplyMatrices(this.transform, joint), earth);
      this.transform.makeRotationY(scatter(5, x, y) * Math.PI * 2).setPosition(x + 0.5, 0, y + 0.5);
      this.shadowless("cobbles", () => COBBLES).draw(this.transform);
    }
  }
}
