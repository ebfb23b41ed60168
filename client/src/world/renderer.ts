// The one renderer that every room is drawn with, so that going from one to another compiles no shaders again.
import { BasicShadowMap, PCFShadowMap, WebGLRenderer } from "three";
import { settings } from "../state/settings";

let graphicsCard: boolean | undefined;
let kept: { renderer: WebGLRenderer; fine: boolean } | undefined;

function hasGraphicsCard(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const renderer = info ? String(gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

/** `fine` has smooth edges, soft shadows, and every pixel and frame. Throws if the browser has no WebGL. */
export function chooseRenderer(): { renderer: WebGLRenderer; fine: boolean } {
  const { graphics } = settings.get();
  const fine = graphics === "auto" ? (graphicsCard ??= hasGraphicsCard()) : graphics === "high";
  if (kept?.fine === fine) return kept;
  kept?.renderer.dispose();
  kept?.renderer.forceContextLoss();
  const renderer = new WebGLRenderer({ antialias: fine });
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.type = fine ? PCFShadowMap : BasicShadowMap;
  return (kept = { renderer, fine });
}
