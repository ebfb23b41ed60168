// The preview of a road, wall, gate or belt that is being dragged, and laying it.
import { Color, Matrix4 } from "three";
import type { Point } from "../../../net/protocol";
import { beltPlan, canAfford, canLay, isLaid, lay, layBelt, plannedTiles, tool } from "../../../state/building";
import { catalog } from "../../../state/catalog";
import { planBelt, straightCourse, type BeltPlan } from "../../../state/courses";
import { colony } from "../../../state/room";
import { laidAs, tileKey } from "../../../state/tiles";
import { Models } from "../../models/models";
import { part } from "../../models/shapes";
import type { Cursor, Gesture, PointerTool } from "./pointer";

const SLAB = [part("box", [0.86, 0.04, 0.86], [0.5, 0.06, 0.5], "#ffffff")];
const PIER = [part("box", [0.7, 0.9, 0.7], [0.5, 0.45, 0.5], "#ffffff")];
const ARROW = [part("prism", [0.5, 0.5, 0.04], [0, 0.1, 0], "#4a4f63", [90, 0, 0])];
const FITS = new Color("#fff6d6");
const REFUSED = new Color("#ff6a63");

export class Paver extends Models implements PointerTool {
  readonly drafts = "stretched";
  private readonly transform = new Matrix4();
  /** Finding a belt's way is too slow for every frame. */
  private planned?: { key: string; map: unknown; plan: BeltPlan };

  preview(gesture?: Gesture): Cursor {
    this.startFrame();
    const kind = tool.get();
    const plan = gesture && laidAs(kind) === "belt" ? this.planFor(gesture) : undefined;
    beltPlan.set(plan ?? null);
    if (!gesture || !kind) {
      plannedTiles.set(0);
      return "none";
    }
    return (plan ? this.drawBelt(kind, plan) : this.drawLine(kind, gesture)) ? "free" : "blocked";
  }

  finish(gesture: Gesture): void {
    const kind = tool.get();
    if (!kind) return;
    if (laidAs(kind) === "belt") layBelt(kind, this.planFor(gesture));
    else lay(kind, straightCourse(gesture.from, gesture.to));
  }

  private planFor({ from, to }: Gesture): BeltPlan {
    const [key, map] = [`${tileKey(from)} ${tileKey(to)}`, colony.get()];
    if (this.planned?.key !== key || this.planned.map !== map) this.planned = { key, map, plan: planBelt(from, to) };
    return this.planned.plan;
  }

  private drawLine(kind: string, { from, to }: Gesture): boolean {
    let [count, fitting] = [0, 0];
    for (const tile of straightCourse(from, to).filter((each) => !isLaid(kind, each))) {
      const fits = canLay(kind, tile) && this.isAffordable(kind, ++count);
      fitting += Number(fits);
      this.drawTile(tile, fits, fits && laidAs(kind) !== "road");
    }
    plannedTiles.set(count);
    return fitting > 0;
  }

  private drawBelt(kind: string, { tiles, whole, problem }: BeltPlan): boolean {
    const isAffordable = this.isAffordable(kind, tiles.length);
    // While it has yet to reach a building, nothing is wrong with it.
    const looksRight = isAffordable && (!problem || problem === "ends");
    for (const tile of whole) this.drawTile(tile, looksRight);
    for (const tile of tiles) {
      const next = whole[whole.indexOf(tile) + 1];
      if (!next) continue;
      this.transform.makeRotationY(Math.atan2(next.x - tile.x, next.y - tile.y));
      this.shadowless("arrow", () => ARROW).draw(this.transform.setPosition(tile.x + 0.5, 0, tile.y + 0.5));
    }
    plannedTiles.set(tiles.length);
    return isAffordable && !problem;
  }

  private drawTile({ x, y }: Point, fits: boolean, isTall = false): void {
    const model = isTall ? this.shadowless("pier", () => PIER) : this.shadowless("slab", () => SLAB);
    model.draw(this.transform.makeTranslation(x, 0, y), fits ? FITS : REFUSED);
  }

  private isAffordable(kind: string, count: number): boolean {
    return canAfford(catalog.get()?.colony?.buildings[kind]?.cost ?? {}, colony.get()?.stock ?? {}, count);
  }
}
