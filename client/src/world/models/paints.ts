// The materials of everything but figures.
import { MeshLambertMaterial, type Material, type Texture } from "three";

export const PAINT = new MeshLambertMaterial({ vertexColors: true });

/** From 0 to 1. */
export const snowCover = { value: 0 };

/** Snow lies on its faces that look up. Steep roofs keep some of their colour, so that buildings can be told apart. */
export const OUTDOOR_PAINT = new MeshLambertMaterial({ vertexColors: true });
OUTDOOR_PAINT.onBeforeCompile = (shader) => {
  shader.uniforms.snowCover = snowCover;
  shader.vertexShader = `uniform float snowCover; varying float vSnow;\n${shader.vertexShader}`.replace(
    "#include <color_vertex>",
    "$& \n vSnow = snowCover * 0.85 * smoothstep(0.5, 0.95, normal.y);",
  );
  shader.fragmentShader = `varying float vSnow;\n${shader.fragmentShader}`.replace(
    "#include <color_fragment>",
    "$& \n diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.9, 0.95, 1.0), vSnow);",
  );
};

/** A copy, for the caller to dispose of. */
export function textured(paint: Material, map: Texture): Material {
  return Object.assign(paint.clone(), { map, onBeforeCompile: paint.onBeforeCompile });
}
