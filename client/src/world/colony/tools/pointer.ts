// Follows the mouse over the world, and hands it to the tool that is in use.
import type { Point } from "../../../net/protocol";
import { DEMOLISH, ROAD, tool } from "../../../state/building";
import { tileAt } from "../../../state/things";
import type { Stage } from "../../stage";

export interface Gesture {
  pixel: Point;
  /** The tile under the pointer. */
  to: Point;
  /** The tile where the button went down, or else `to`. */
  from: Point;
  /** Whether the pointer has travelled with the button down. */
  dragged: boolean;
}

export type Cursor = "none" | "free" | "blocked" | "thing";

export interface PointerTool {
  /** Shows what releasing the button would do, or nothing without a gesture. */
  preview(gesture?: Gesture): Cursor;
  finish(gesture: Gesture): void;
}

// A hand that clicks is seldom quite still.
const CLICK_PIXELS = 6;
const RIGHT = 2;

const hasTravelled = (from: Point, to: Point) => Math.hypot(to.x - from.x, to.y - from.y) > CLICK_PIXELS;

export class Pointer {
  private pixel?: Point;
  /** Where the right button went down. A click with it puts the tool away, and a drag turns the camera. */
  private rightPress?: Point;
  private press?: { pixel: Point; tile: Point; tool: string | null };

  constructor(
    private readonly stage: Stage,
    private readonly tools: Record<"inspector" | "ghost" | "paver" | "wrecker", PointerTool>,
    signal: AbortSignal,
  ) {
    const { canvas } = stage;
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    canvas.addEventListener("pointerdown", (event) => this.down(event), { signal });
    canvas.addEventListener("pointerup", (event) => this.up(event), { signal });
    canvas.addEventListener("pointercancel", () => (this.press = undefined), { signal });
    canvas.addEventListener("pointerleave", () => (this.pixel = undefined), { signal });
  }

  preview(): void {
    const active = this.active();
    for (const each of Object.values(this.tools)) if (each !== active) each.preview();
    this.stage.canvas.dataset.site = active.preview(this.gesture());
  }

  private active(): PointerTool {
    const chosen = tool.get();
    if (!chosen) return this.tools.inspector;
    if (chosen === DEMOLISH) return this.tools.wrecker;
    return chosen === ROAD ? this.tools.paver : this.tools.ghost;
  }

  private gesture(): Gesture | undefined {
    if (this.press?.tool !== tool.get()) this.press = undefined;
    const { pixel, press } = this;
    const ground = pixel && this.stage.toGround(pixel);
    if (!ground) return;
    const to = tileAt(ground);
    const dragged = !!press && hasTravelled(press.pixel, pixel);
    return { pixel, to, from: press?.tile ?? to, dragged };
  }

  private move(event: PointerEvent): void {
    this.pixel = { x: event.offsetX, y: event.offsetY };
    this.preview();
  }

  private down(event: PointerEvent): void {
    this.move(event);
    const gesture = this.gesture();
    this.rightPress = event.button === RIGHT ? this.pixel : undefined;
    if (event.button !== 0 || !gesture) return;
    this.press = { pixel: gesture.pixel, tile: gesture.to, tool: tool.get() };
    // A drag goes on under the HUD.
    this.stage.canvas.setPointerCapture(event.pointerId);
  }

  private up(event: PointerEvent): void {
    this.move(event);
    const gesture = this.gesture();
    if (this.rightPress && this.pixel && !hasTravelled(this.rightPress, this.pixel)) tool.set(null);
    if (this.press && gesture) this.active().finish(gesture);
    this.press = undefined;
  }
}
