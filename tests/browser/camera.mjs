// Where the world's camera is, as WebGL is told it, so that a test can point at a place on the ground.
import { Matrix4, Vector3 } from "three";

/** Runs in the page. Shadows are drawn first, so between frames the matrices are those of the view. */
export function spyOnCamera() {
  const gl = WebGL2RenderingContext.prototype;
  const { getUniformLocation, uniformMatrix4fv } = gl;
  const names = new WeakMap();
  window.matrices = {};
  gl.getUniformLocation = function (program, name) {
    const location = getUniformLocation.call(this, program, name);
    if (location) names.set(location, name);
    return location;
  };
  gl.uniformMatrix4fv = function (location, transpose, values) {
    const name = names.get(location);
    const isView = this.canvas.isConnected && !this.getParameter(this.FRAMEBUFFER_BINDING);
    if (isView && (name === "viewMatrix" || name === "projectionMatrix")) window.matrices[name] = [...values];
    uniformMatrix4fv.call(this, location, transpose, values);
  };
}

/** Once it has come to rest. */
export async function cameraOf(page) {
  const { viewMatrix, projectionMatrix } = await page.evaluate(async () => {
    // Each frame moves the name tags. No one of them can be watched, since a world that is built again has new ones.
    const nextFrame = () =>
      new Promise((resolve, reject) => {
        const watched = { subtree: true, attributeFilter: ["data-y"] };
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document.body, watched);
        setTimeout(() => reject(new Error("no frame was drawn")), 60_000);
      });
    for (let before, frames = 0; frames < 1000; before = window.matrices.viewMatrix, frames++) {
      await nextFrame();
      if (before?.every((value, index) => Math.abs(value - window.matrices.viewMatrix[index]) < 0.01))
        return window.matrices;
    }
    throw new Error(`the camera never came to rest: ${window.matrices.viewMatrix}`);
  });
  const [view, lens] = [viewMatrix, projectionMatrix].map((values) => new Matrix4().fromArray(values));
  const { width, height } = page.viewportSize();
  return {
    height: new Vector3().setFromMatrixPosition(view.clone().invert()).y,
    /** Radians, as state/view.ts counts them. */
    turn: Math.atan2(viewMatrix[2], viewMatrix[10]),
    pixelOf({ x, y }, above = 0) {
      const seen = new Vector3(x, above, y).applyMatrix4(view).applyMatrix4(lens);
      return { x: ((seen.x + 1) / 2) * width, y: ((1 - seen.y) / 2) * height };
    },
  };
}
