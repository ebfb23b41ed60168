// The pointer without a tool: it picks out a visitor, a colonist or a building, and a click opens its screen.
import { openWindowIfOffered } from "../../../state/screens";
import type { Thing } from "../../../state/things";
import type { Guests } from "../guests";
import type { Cursor, Gesture, PointerTool } from "./pointer";
import type { Scenery } from "../../scenery";
import type { Stage } from "../../stage";
import type { Townsfolk } from "../townsfolk";

export class Inspector implements PointerTool {
  visitor?: string;
  colonist?: string;
  building?: Thing;

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly townsfolk: Townsfolk,
    private readonly guests: Guests,
  ) {}

  preview(gesture?: Gesture): Cursor {
    this.visitor = gesture && this.guests.visitorAt(this.stage, gesture.pixel);
    this.colonist = gesture && !this.visitor ? this.townsfolk.colonistAt(this.stage, gesture.pixel) : undefined;
    const isOverSomeone = (this.visitor ?? this.colonist) !== undefined;
    this.building = gesture && !isOverSomeone ? this.scenery.buildingAt(this.stage, gesture.pixel) : undefined;
    return isOverSomeone || this.building ? "thing" : "none";
  }

  finish({ dragged }: Gesture): void {
    if (dragged) return;
    if (this.visitor !== undefined) openWindowIfOffered("colony.visitor", { visitor: this.visitor });
    else if (this.colonist !== undefined) openWindowIfOffered("colony.colonist", { colonist: this.colonist });
    else if (this.building) openWindowIfOffered("colony.building", { x: this.building.x, y: this.building.y });
  }
}
