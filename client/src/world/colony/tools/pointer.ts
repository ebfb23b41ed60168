// Hands the mouse and fingers to the tool that is in use.
//
// A mouse shows what it would do by hovering, and does it as the button comes up. A finger cannot hover and hides what
// it touches, so it leaves a draft on the ground, which is built only when the player confirms it.
import type { Point } from "../../../net/protocol";
import { DEMOLISH, draft, tool } from "../../../state/building";
import { controls } from "../../../state/controls";
import { ownPlace } from "../../../state/room";
import { tileAt } from "../../../state/things";
import { laidAs } from "../../../state/tiles";
import type { Verb } from "../../hands";
import { takePointer, type Pointing, type Stroke } from "../../input/pointing";
import type { Stage } from "../../stage";
import type { Inspector } from "./inspector";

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
  /** Whether a finger moves its draft about, or stretches it out. A tool without drafts acts as the finger lifts. */
  readonly drafts?: "moved" | "stretched";
  /** Where on the ground its draft is before any finger has moved it. */
  firstDraft?(near: Point): Point;
  /** Shows what releasing the button would do, or nothing without a gesture. */
  preview(gesture?: Gesture): Cursor;
  finish(gesture: Gesture): void;
}

/** On the ground, so that it stays put as the camera moves. */
interface Span {
  from: Point;
  to: Point;
  dragged: boolean;
}

type Tools = Record<"ghost" | "paver" | "wrecker", PointerTool> & { inspector: Inspector };

export class Pointer implements Pointing {
  private mouse?: Point;
  private span?: Span;
  /** The stroke that is under way: where it met the ground, and the draft that it found. */
  private grip?: { ground: Point; before?: Span };

  constructor(
    private readonly stage: Stage,
    private readonly tools: Tools,
    signal: AbortSignal,
  ) {
    takePointer(this, signal);
    const stop = tool.watch(() => this.startAfresh());
    signal.addEventListener("abort", () => {
      stop();
      draft.set(null);
    });
  }

  preview(): void {
    const active = this.active();
    for (const each of Object.values(this.tools)) if (each !== active) each.preview();
    const cursor = active.preview(this.gesture());
    this.stage.canvas.dataset.site = cursor;
    const isWaiting = !!this.span && !this.grip;
    if (!isWaiting) draft.set(null);
    else if (draft.get()?.fits !== (cursor === "free")) draft.set({ fits: cursor === "free", confirm: this.finish });
  }

  hover(pixel?: Point): void {
    this.mouse = pixel;
    if (pixel && !this.grip) this.span = undefined;
    this.preview();
  }

  press(stroke: Stroke): boolean {
    const ground = this.stage.toGround(stroke.from);
    if (!tool.get() || !ground) return false;
    if (stroke.byTouch) this.mouse = undefined;
    this.grip = { ground, before: this.span };
    if (!this.isMoving(stroke)) this.drag(stroke);
    return true;
  }

  drag(stroke: Stroke): void {
    const [{ grip }, ground] = [this, this.stage.toGround(stroke.to)];
    if (!grip || !ground) return;
    if (!grip.before || !this.isMoving(stroke)) {
      this.span = { from: grip.ground, to: ground, dragged: stroke.dragged };
    } else if (stroke.dragged) {
      // It goes as far as the finger does, from wherever that landed, so the finger need not hide it.
      const { x, y } = grip.before.to;
      const to = { x: x + ground.x - grip.ground.x, y: y + ground.y - grip.ground.y };
      this.span = { from: to, to, dragged: false };
    }
    this.preview();
  }

  lift(stroke: Stroke): void {
    if (!this.grip) return;
    if (stroke.byTouch && !stroke.dragged) this.span = { from: this.grip.ground, to: this.grip.ground, dragged: false };
    this.grip = undefined;
    if (!stroke.byTouch || !this.active().drafts) this.finish();
    this.preview();
  }

  cancel(): void {
    if (this.grip) this.span = this.grip.before;
    this.grip = undefined;
  }

  tap({ from, byTouch }: Stroke, verb?: Verb): boolean {
    return this.tools.inspector.open(from, byTouch, verb);
  }

  dismiss(): void {
    tool.set(null);
  }

  private readonly finish = (): void => {
    const gesture = this.gesture();
    this.span = undefined;
    draft.set(null);
    if (gesture) this.active().finish(gesture);
  };

  private isMoving({ byTouch }: Stroke): boolean {
    return byTouch && this.active().drafts === "moved";
  }

  private startAfresh(): void {
    const place = ownPlace.get();
    if (controls.get() === "touch") this.mouse = undefined;
    const to = place && controls.get() === "touch" && this.active().firstDraft?.(place);
    this.span = to ? { from: to, to, dragged: false } : undefined;
    this.grip = undefined;
  }

  private active(): PointerTool {
    const chosen = tool.get();
    if (!chosen) return this.tools.inspector;
    if (chosen === DEMOLISH) return this.tools.wrecker;
    return laidAs(chosen) ? this.tools.paver : this.tools.ghost;
  }

  private gesture(): Gesture | undefined {
    const { mouse, span, stage } = this;
    // The camera can move under a mouse that is still.
    const ground = mouse ? stage.toGround(mouse) : span?.to;
    if (!ground) return;
    const pixel = mouse ?? stage.toScreen(ground, 0);
    return { pixel, to: tileAt(ground), from: tileAt(span?.from ?? ground), dragged: !!span?.dragged };
  }
}
