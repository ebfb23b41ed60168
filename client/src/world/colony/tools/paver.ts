// The preview of a road that is being dragged, and laying it.
import { Color, Matrix4 } from "three";
import type { Point } from "../../../net/protocol";
import { canAfford, canPave, pave, plannedTiles, ROAD } from "../../../state/building";
import { catalog } from "../../../state/catalog";
import { hasRoad } from "../../../state/roads";
import { colony } from "../../../state/room";
import { Models } from "../../models/models";
import type { Cursor, Gesture, PointerTool } from "./pointer";
import { part } from "../../models/shapes";

const MOST_TILES = 128;
const SLAB = [part("box", [0.86, 0.04, 0.86], [0.5, 0.06, 0.5], "#ffffff")];
const FITS = new Color("#fff6d6");
const REFUSED = new Color("#ff6a63");

/** The tiles along the longer side of the drag and then the shorter, so that a road has one bend at most. */
function course({ from, to }: Gesture): Point[] {
  const axes = Math.abs(to.x - from.x) >= Math.abs(to.y - from.y) ? (["x", "y"] as const) : (["y", "x"] as const);
  const at = { x: from.x, y: from.y };
  const tiles = [{ ...at }];
  for (const axis of axes) {
    while (at[axis] !== to[axis] && tiles.length < MOST_TILES) {
      at[axis] += Math.sign(to[axis] - at[axis]);
      tiles.push({ ...at });
    }
  }
  return tiles;
}

export class Paver extends Models implements PointerTool {
  readonly drafts = "stretched";
  private readonly transform = new Matrix4();

  preview(gesture?: Gesture): Cursor {
    this.startFrame();
    const cost = catalog.get()?.colony.buildings[ROAD]?.cost ?? {};
    let [count, fitting] = [0, 0];
    for (const tile of gesture ? course(gesture) : []) {
      if (hasRoad(tile)) continue;
      const fits = canPave(tile) && canAfford(cost, colony.get()?.stock ?? {}, ++count);
      fitting += Number(fits);
      this.shadowless("slab", () => SLAB).draw(
        this.transform.makeTranslation(tile.x, 0, tile.y),
        fits ? FITS : REFUSED,
      );
    }
    plannedTiles.set(count);
    if (!gesture) return "none";
    return fitting > 0 ? "free" : "blocked";
  }

  finish(gesture: Gesture): void {
    pave(course(gesture).filter(canPave));
  }
}
