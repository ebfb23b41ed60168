// The paint of a place's ground, in which water ripples, lava glows, and the walls in front of the player sink.
import { MathUtils, MeshDepthMaterial, Vector2, type Vector3 } from "three";
import { shimmerClock } from "../models/lustre";
import { lamplit, paintWith, surroundings, type Patch } from "../models/patches";

/** The way to the camera, on the ground. */
export const towardsCamera = { value: new Vector2(0, 1) };

/** How far the block with this middle and height has sunk. The shader below must agree. */
export function sinkingOf(block: Vector3): number {
  const { smoothstep } = MathUtils;
  const player = surroundings.playerPlace.value;
  const gap = new Vector2(block.x - player.x, block.z - player.z);
  const [along, aside] = [gap.dot(towardsCamera.value), Math.abs(gap.cross(towardsCamera.value))];
  const hides =
    smoothstep(along, 0, 0.6) * (1 - smoothstep(along - block.y * 1.25, 1, 2.2)) * (1 - smoothstep(aside, 1.4, 3));
  return hides * Math.max(0, block.y - 0.4);
}

const sinking: Patch = (shader) => {
  Object.assign(shader.uniforms, { towardsCamera, playerPlace: surroundings.playerPlace });
  shader.vertexShader = /* glsl */ `
    attribute vec4 surface; uniform vec2 towardsCamera; uniform vec3 playerPlace;
    ${shader.vertexShader}`.replace(
    "#include <begin_vertex>",
    /* glsl */ `$&
    vec2 gap = surface.xz - playerPlace.xz;
    float along = dot(gap, towardsCamera), aside = abs(gap.x * towardsCamera.y - gap.y * towardsCamera.x);
    float hides = smoothstep(0.0, 0.6, along) * (1.0 - smoothstep(1.0, 2.2, along - surface.y * 1.25))
      * (1.0 - smoothstep(1.4, 3.0, aside));
    transformed.y -= hides * max(0.0, surface.y - 0.4);`,
  );
};

const shining: Patch = (shader) => {
  shader.uniforms.clock = shimmerClock;
  shader.vertexShader = `varying float vShine;\n${shader.vertexShader}`.replace(
    "#include <color_vertex>",
    "$& \n vShine = surface.w;",
  );
  shader.fragmentShader = `uniform float clock; varying float vShine;\n${shader.fragmentShader}`.replace(
    "#include <envmap_fragment>",
    /* glsl */ `$&
    if (vShine > 0.5) {
      vec2 at = vWorld.xz * 2.0 + sin(vWorld.zx * 1.7 + clock * vec2(0.7, 0.5));
      float wave = sin(at.x + clock * 0.6) * sin(at.y * 1.4 - clock * 0.4);
      if (vShine > 1.5) outgoingLight = diffuseColor.rgb * (0.8 + wave * 0.45) + vec3(0.4, 0.4, 0.04) * smoothstep(0.5, 0.8, wave);
      else outgoingLight += (outgoingLight * 0.2 + 0.03) * smoothstep(0.72, 0.78, wave);
    }`,
  );
};

export const GROUND_PAINT = paintWith(sinking, shining, lamplit);

/** For shadows, which must sink with the walls that throw them. */
export const GROUND_DEPTH = Object.assign(new MeshDepthMaterial(), { onBeforeCompile: sinking });
