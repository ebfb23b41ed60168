// Joins the keys and the pointer to the avatar and the camera.
import { controlCamera } from "./cameraControls";
import { listenToKeys } from "./keys";
import type { Theatre } from "./world";

export function listenToControls({ walker, hands, stage, signal }: Theatre): void {
  listenToKeys(
    { steer: (direction, at) => walker.steer(direction, at), use: (held) => (held ? hands.press() : hands.release()) },
    signal,
  );
  controlCamera(stage.canvas, signal);
}
