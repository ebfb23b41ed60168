// Marks what the demolish tool would remove, and removes it.
import { BoxGeometry, MathUtils, Mesh, MeshBasicMaterial } from "three";
import type { Point } from "../../../net/protocol";
import { askToClear, askToDemolish, demolishTile, isFounder, isMill } from "../../../state/demolition";
import { beltAt, hasRoad, wallAt } from "../../../state/tiles";
import { colony } from "../../../state/room";
import { centreOf, tileAt, type Footprint } from "../../../state/things";
import type { Cursor, Gesture, PointerTool } from "./pointer";
import type { Scenery } from "../../scenery";
import type { Stage } from "../../stage";

const GROUND_MARK = 0.12;
const BUILDING_MARK = 1.4;

const hasAnythingLaid = (tile: Point) => hasRoad(tile) || !!wallAt(tile) || !!beltAt(tile);

/** The rectangle that has been dragged out, if it is more than a tile. */
function areaOf({ from, to, dragged }: Gesture): Footprint | undefined {
  if (!dragged || (from.x === to.x && from.y === to.y)) return;
  const onMap = (value: number) => MathUtils.clamp(value, 0, (colony.get()?.size ?? 1) - 1);
  const [x, y] = [onMap(Math.min(from.x, to.x)), onMap(Math.min(from.y, to.y))];
  return { x, y, width: onMap(Math.max(from.x, to.x)) - x + 1, height: onMap(Math.max(from.y, to.y)) - y + 1 };
}

export class Wrecker extends Mesh<BoxGeometry, MeshBasicMaterial> implements PointerTool {
  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
  ) {
    super(new BoxGeometry(), new MeshBasicMaterial({ color: "#ff4a45", transparent: true, depthWrite: false }));
  }

  preview(gesture?: Gesture): Cursor {
    this.visible = !!gesture;
    if (!gesture) return "none";
    const area = areaOf(gesture);
    const building = area ? undefined : this.scenery.buildingAt(this.stage, gesture.pixel);
    const isAllowed = area ? isFounder() : building ? !isMill(building) : hasAnythingLaid(gesture.to);
    const site = area ?? building ?? tileAt(gesture.to);
    const height = building && isAllowed ? BUILDING_MARK : GROUND_MARK;
    const { x, y } = centreOf(site);
    this.position.set(x, height / 2, y);
    this.scale.set(site.width, height, site.height);
    this.material.opacity = isAllowed ? 0.55 : 0.15;
    return isAllowed ? "thing" : "blocked";
  }

  finish(gesture: Gesture): void {
    const area = areaOf(gesture);
    if (area) return askToClear(area);
    const building = this.scenery.buildingAt(this.stage, gesture.pixel);
    if (building && !isMill(building)) askToDemolish(building);
    if (!building && hasAnythingLaid(gesture.to)) demolishTile(gesture.to);
  }

  release(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
