// The one renderer that every room is drawn with, so that going from one to another compiles no shaders again.
//
// A phone takes the WebGL context of a page that is out of sight, and does not always give it back. So a lost one is
// never waited for: the world is built again on a new renderer as soon as it can be seen.
import { BasicShadowMap, PCFShadowMap, WebGLRenderer } from "three";
import { backoffMs } from "../net/backoff";
import { Store } from "../state/store";
import type { Quality } from "./quality";

/** A context that has lasted this long was not lost to anything that the next one would meet at once. */
const STEADY_MS = 10_000;

/** Goes up each time that the world must be built again. */
export const rendererLosses = new Store(0);

let kept: { renderer: WebGLRenderer; smooth: boolean; madeAt: number } | undefined;
let lossesInARow = 0;

function rebuildOnceSeen(): void {
  if (document.hidden) return document.addEventListener("visibilitychange", rebuildOnceSeen, { once: true });
  setTimeout(() => rendererLosses.update((count) => count + 1), lossesInARow && backoffMs(lossesInARow));
  lossesInARow++;
}

function onLost({ target }: Event): void {
  if (!kept || kept.renderer.domElement !== target) return;
  if (performance.now() - kept.madeAt > STEADY_MS) lossesInARow = 0;
  kept.renderer.dispose();
  kept = undefined;
  rebuildOnceSeen();
}

function create(smooth: boolean): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias: smooth });
  } catch (error) {
    // The browser's graphics may still be starting again.
    if (lossesInARow > 0) rebuildOnceSeen();
    throw error;
  }
}

/** Throws if the browser has no WebGL. */
export function rendererFor({ smooth }: Quality): WebGLRenderer {
  if (kept?.smooth === smooth) return kept.renderer;
  kept?.renderer.dispose();
  kept?.renderer.forceContextLoss();
  kept = undefined;
  const renderer = create(smooth);
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.type = smooth ? PCFShadowMap : BasicShadowMap;
  renderer.domElement.addEventListener("webglcontextlost", onLost);
  kept = { renderer, smooth, madeAt: performance.now() };
  return renderer;
}
