// The materials of everything but figures.
import { MeshBasicMaterial, type Material, type Texture } from "three";
import { lamplit, paintWith, snowy } from "./patches";

export { snowCover } from "./patches";

export const PAINT = paintWith(lamplit);
export const OUTDOOR_PAINT = paintWith(snowy, lamplit);

/** A flame is as bright by night as by day, and takes no tint. */
export const FLAME_PAINT = new MeshBasicMaterial({ vertexColors: true });
FLAME_PAINT.onBeforeCompile = (shader) => {
  shader.vertexShader = shader.vertexShader.replace("#include <color_vertex>", "$& \n vColor.rgb = color.rgb;");
};

/** A copy, for the caller to dispose of. */
export function textured(paint: Material, map: Texture): Material {
  const { onBeforeCompile, customProgramCacheKey } = paint;
  return Object.assign(paint.clone(), { map, onBeforeCompile, customProgramCacheKey });
}
