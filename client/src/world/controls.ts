// Joins the keys, the mouse and fingers to the avatar and the camera.
import { stick } from "../state/stick";
import { controlCamera } from "./cameraControls";
import { Gestures } from "./input/gestures";
import { listenToVerbKeys } from "./input/verbKeys";
import { listenToKeys } from "./keys";
import type { Theatre } from "./world";

export function listenToControls({ walker, hands, stage, signal }: Theatre): void {
  listenToKeys(
    { steer: (direction, at) => walker.steer(direction, at), use: (held) => (held ? hands.press() : hands.release()) },
    signal,
  );
  listenToVerbKeys(signal);
  controlCamera(stage.canvas, signal);
  new Gestures(stage.canvas, hands, signal);
  const followStick = () => walker.steer(stick.get()?.tilt ?? { x: 0, y: 0 }, stick.get()?.at);
  signal.addEventListener("abort", stick.watch(followStick));
}
