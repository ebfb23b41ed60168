// The pointer without a tool: it picks out a visitor, a colonist, a building, a belt or a wall, and a click opens its screen.
import type { Point } from "../../../net/protocol";
import { battle } from "../../../state/room";
import { openWindowIfOffered } from "../../../state/screens";
import { distanceTo, type Thing } from "../../../state/things";
import { beltAt, wallAt } from "../../../state/tiles";
import type { Verb } from "../../hands";
import type { Guests } from "../guests";
import type { Cursor, Gesture, PointerTool } from "./pointer";
import type { Scenery } from "../../scenery";
import type { Stage } from "../../stage";
import type { Townsfolk } from "../townsfolk";

export class Inspector implements PointerTool {
  visitor?: string;
  colonist?: string;
  building?: Thing;
  private ground?: Point;

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
    private readonly townsfolk: Townsfolk,
    private readonly guests: Guests,
  ) {}

  preview(gesture?: Pick<Gesture, "pixel">): Cursor {
    this.visitor = gesture && this.guests.visitorAt(this.stage, gesture.pixel);
    this.colonist = gesture && !this.visitor ? this.townsfolk.colonistAt(this.stage, gesture.pixel) : undefined;
    const isOverSomeone = (this.visitor ?? this.colonist) !== undefined;
    this.building = gesture && !isOverSomeone ? this.scenery.buildingAt(this.stage, gesture.pixel) : undefined;
    this.ground = gesture && this.stage.toGround(gesture.pixel);
    const isOverLaid = this.ground && (beltAt(this.ground) ?? wallAt(this.ground));
    return isOverSomeone || this.building || (isOverLaid && !battle.get()) ? "thing" : "none";
  }

  /** Whether it had something to open at that pixel, and that something comes before `verb`. */
  open(pixel: Point, byTouch: boolean, verb?: Verb): boolean {
    if (this.preview({ pixel }) === "none" || (verb && !this.comesBefore(verb, pixel, byTouch))) return false;
    this.finish();
    return true;
  }

  // In a raid a click is a blow. A finger is too broad to tell a woodcutter from their tree, and more often means the tree.
  private comesBefore({ target }: Verb, pixel: Point, byTouch: boolean): boolean {
    if (battle.get()) return false;
    if (!this.building) return this.visitor !== undefined || (this.colonist !== undefined && !byTouch);
    const { x, z } = this.stage.casterAt(pixel).ray.origin;
    return !target || distanceTo(this.building, { x, y: z }) < distanceTo(target, { x, y: z });
  }

  finish(): void {
    const belt = this.ground && beltAt(this.ground);
    if (this.visitor !== undefined) openWindowIfOffered("colony.visitor", { visitor: this.visitor });
    else if (this.colonist !== undefined) openWindowIfOffered("colony.colonist", { colonist: this.colonist });
    else if (this.building) openWindowIfOffered("colony.building", { x: this.building.x, y: this.building.y });
    else if (belt) openWindowIfOffered("colony.belt", { belt: belt.id });
    else if (this.ground && wallAt(this.ground)) openWindowIfOffered("colony.defence", {});
  }
}
