// The wheel, drags and keys that zoom and turn the camera.
import { turnBy, turnOneStep, ZOOM_STEP, zoomBy } from "../state/view";
import { isGameKey } from "./keys";

const WHEEL_LINE_PIXELS = 30;
const PIXELS_TO_ZOOM = 900;
const PIXELS_A_RADIAN = 220;
const RIGHT_OR_MIDDLE = 2 | 4;

// Letters go by their label, as the keys of screens do. Their place could be another's letter on this keyboard.
const KEYS: Record<string, () => void> = {
  q: () => turnOneStep(-1),
  r: () => turnOneStep(1),
  "+": () => zoomBy(1 / ZOOM_STEP),
  "=": () => zoomBy(1 / ZOOM_STEP),
  "-": () => zoomBy(ZOOM_STEP),
};

export function controlCamera(canvas: HTMLElement, signal: AbortSignal): void {
  const zoom = ({ deltaY, deltaMode }: WheelEvent) =>
    zoomBy(Math.exp((deltaMode ? deltaY * WHEEL_LINE_PIXELS : deltaY) / PIXELS_TO_ZOOM));
  const drag = ({ buttons, movementX }: PointerEvent) =>
    buttons & RIGHT_OR_MIDDLE && turnBy(-movementX / PIXELS_A_RADIAN);
  canvas.addEventListener("wheel", zoom, { signal, passive: true });
  canvas.addEventListener("pointermove", drag, { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  addEventListener("keydown", (event) => isGameKey(event) && !event.repeat && KEYS[event.key.toLowerCase()]?.(), {
    signal,
  });
}
