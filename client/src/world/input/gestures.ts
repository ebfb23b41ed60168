// Tells apart what the mouse and fingers do on the canvas.
//
// A click or a tap uses what is there, or walks there. One finger that drags is the stick, and two are the camera. The
// room is asked first, so that a building tool can have the drag. A second finger calls off whatever the first began.
import type { Point } from "../../net/protocol";
import { stick, tiltOf } from "../../state/stick";
import { verbsAtHand, type VerbAtHand } from "../../state/verbs";
import type { Hands } from "../hands";
import { Pinch } from "./pinch";
import { roomPointing, type Pointing, type Stroke } from "./pointing";

// A hand that clicks is seldom quite still, and a finger rolls as it lands.
const SLACK_PIXELS = { mouse: 6, finger: 12 };
const [LEFT, RIGHT] = [0, 2];

const pixelOf = ({ offsetX, offsetY }: PointerEvent): Point => ({ x: offsetX, y: offsetY });

/**
 * Stops the browser making gestures of its own from the element's touches. Its click would land in a window that the
 * tap has opened, and after a flick Chromium drops the next tap anywhere, as one that only ends a scroll.
 */
export function keepTouchesOf(element: HTMLElement, signal: AbortSignal): void {
  element.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
    signal,
    passive: false,
  });
}

interface Press extends Stroke {
  id: number;
  button: number;
  takenBy?: Pointing;
  isStick?: boolean;
  /** The verb that a place has put on the mouse's button. */
  verb?: VerbAtHand;
}

export class Gestures {
  private readonly fingers = new Map<number, Point>();
  private press?: Press;
  private pinch?: Pinch;

  constructor(
    private readonly canvas: HTMLElement,
    private readonly hands: Hands,
    signal: AbortSignal,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.down(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    canvas.addEventListener("pointerup", (event) => this.up(event), { signal });
    canvas.addEventListener("pointercancel", () => this.letGoOfAll(), { signal });
    canvas.addEventListener("pointerleave", () => roomPointing()?.hover(), { signal });
    keepTouchesOf(canvas, signal);
    addEventListener("blur", () => this.letGoOfAll(), { signal });
    signal.addEventListener("abort", () => this.letGoOfAll());
  }

  private down(event: PointerEvent): void {
    const { pointerId: id, button } = event;
    const [from, byTouch] = [pixelOf(event), event.pointerType !== "mouse"];
    this.callOff();
    if (byTouch) this.fingers.set(id, from);
    else roomPointing()?.hover(from);
    // Without that click, nothing else would put the keyboard away.
    if (byTouch && document.activeElement instanceof HTMLInputElement) return document.activeElement.blur();
    if (this.fingers.size > 1) return this.regrip();
    this.press = { id, button, from, to: from, dragged: false, byTouch };
    if (button !== LEFT) return;
    if (roomPointing()?.press(this.press)) this.press.takenBy = roomPointing();
    else if (!byTouch) this.press.verb = verbsAtHand.get().find(({ key }) => key === "click");
    this.press.verb?.press();
    // A drag goes on under the HUD.
    this.canvas.setPointerCapture(id);
  }

  private move(event: PointerEvent): void {
    const [{ press }, pixel] = [this, pixelOf(event)];
    if (event.pointerType === "mouse") this.hover(pixel);
    if (this.fingers.has(event.pointerId)) this.fingers.set(event.pointerId, pixel);
    const [a, b] = this.fingers.values();
    if (a && b) this.pinch?.move(a, b);
    if (press?.id !== event.pointerId) return;
    const slack = press.byTouch ? SLACK_PIXELS.finger : SLACK_PIXELS.mouse;
    press.to = pixel;
    press.dragged ||= Math.hypot(pixel.x - press.from.x, pixel.y - press.from.y) > slack;
    if (press.takenBy) return press.takenBy.drag(press);
    press.isStick ||= press.byTouch && press.dragged && !stick.get();
    if (press.isStick) stick.set({ origin: press.from, tilt: tiltOf(press.from, pixel), at: event.timeStamp });
  }

  private up(event: PointerEvent): void {
    this.move(event);
    if (this.fingers.delete(event.pointerId)) this.regrip();
    const { press } = this;
    if (press?.id !== event.pointerId) return;
    this.press = undefined;
    if (press.takenBy) press.takenBy.lift(press);
    else if (press.verb) press.verb.release();
    else if (press.isStick) stick.set(null);
    else if (!press.dragged) this.tap(press);
  }

  private hover(pixel: Point): void {
    roomPointing()?.hover(pixel);
    this.canvas.toggleAttribute("data-usable", !!this.hands.verbAt(pixel));
  }

  private tap(press: Press): void {
    if (press.button === RIGHT) roomPointing()?.dismiss();
    if (press.button !== LEFT) return;
    const pixel = press.from;
    if (!roomPointing()?.tap(press, this.hands.verbAt(pixel))) this.hands.goTo(pixel);
  }

  private regrip(): void {
    const [a, b] = this.fingers.values();
    this.pinch = a && b && new Pinch(a, b);
  }

  private callOff(): void {
    this.press?.takenBy?.cancel();
    this.press?.verb?.release();
    if (this.press?.isStick) stick.set(null);
    this.press = undefined;
  }

  private letGoOfAll(): void {
    this.callOff();
    this.fingers.clear();
    this.pinch = undefined;
  }
}
