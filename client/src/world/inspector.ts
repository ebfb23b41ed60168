// The pointer without a tool: it picks out a colonist or a building, and a click opens its screen.
import { openWindowIfOffered } from "../state/screens";
import type { Thing } from "../state/things";
import type { Cursor, Gesture, PointerTool } from "./pointer";
import type { Scenery } from "./scenery";
import type { Stage } from "./stage";
import type { Townsfolk } from "./townsfolk";

export class Inspector implements PointerTool {
  colonist?: string;
  building?: Thing;

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly townsfolk: Townsfolk,
  ) {}

  preview(gesture?: Gesture): Cursor {
    this.colonist = gesture && this.townsfolk.colonistAt(this.stage, gesture.pixel);
    const isOverColonist = this.colonist !== undefined;
    this.building = gesture && !isOverColonist ? this.scenery.buildingAt(this.stage, gesture.pixel) : undefined;
    return isOverColonist || this.building ? "thing" : "none";
  }

  finish({ dragged }: Gesture): void {
    if (dragged) return;
    if (this.colonist !== undefined) openWindowIfOffered("colony.colonist", { colonist: this.colonist });
    else if (this.building) openWindowIfOffered("colony.building", { x: this.building.x, y: this.building.y });
  }
}
