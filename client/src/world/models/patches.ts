// Changes to three.js's matte material, from which every paint is put together.
import { Color, MeshLambertMaterial, Vector3, type Texture, type WebGLProgramParametersWithUniforms } from "three";

export type Patch = (shader: WebGLProgramParametersWithUniforms) => void;

let paints = 0;

export function paintWith(...patches: Patch[]): MeshLambertMaterial {
  const [paint, key] = [new MeshLambertMaterial({ vertexColors: true }), String(paints++)];
  paint.onBeforeCompile = (shader) => patches.forEach((patch) => patch(shader));
  paint.customProgramCacheKey = () => key;
  return paint;
}

/** From 0 to 1. */
export const snowCover = { value: 0 };

/** Snow lies on the faces that look up. Steep roofs keep some of their colour, so that buildings can be told apart. */
export const snowy: Patch = (shader) => {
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

/** What the paints know of the room that is being drawn. */
export const surroundings = {
  /** The light of every lamp, as a picture from above: see lamps.ts. */
  lampMap: { value: null as Texture | null },
  /** Its corner on the ground, and the inverse of its side. */
  lampArea: { value: new Vector3() },
  lampStrength: { value: 0 },
  hazeColor: { value: new Color() },
  /** The tiles from the player at which haze begins and is thickest, and how thick that is. */
  hazeRange: { value: new Vector3(1, 2, 0) },
  /** Of the player's own avatar. */
  playerPlace: { value: new Vector3() },
};

/**
 * Lamplight and haze. A face takes the light a little way in front of it, so the side towards a lamp is brighter. Lamps
 * have no direction or shadows of their own, and borrow some of the sun's, without which all that they lit would look flat.
 */
export const lamplit: Patch = (shader) => {
  const shared = "varying vec3 vWorld; varying vec2 vLampAt; uniform vec3 lampArea;\n";
  Object.assign(shader.uniforms, surroundings);
  shader.vertexShader = (shared + shader.vertexShader).replace(
    "#include <project_vertex>",
    /* glsl */ `$&
    vWorld = (mvPosition.xyz - viewMatrix[3].xyz) * mat3(viewMatrix);
    vLampAt = (vWorld.xz + (normalize(transformedNormal) * mat3(viewMatrix)).xz * 0.45 - lampArea.xy) * lampArea.z;`,
  );
  shader.fragmentShader = /* glsl */ `${shared}
    uniform sampler2D lampMap; uniform float lampStrength; uniform vec3 hazeColor, hazeRange, playerPlace;
    ${shader.fragmentShader}`.replace(
    "#include <opaque_fragment>",
    /* glsl */ `
    #if NUM_DIR_LIGHTS > 0
    if (lampStrength > 0.0) {
      vec3 lamp = textureLod(lampMap, vLampAt, 0.0).rgb * lampStrength;
      float sunlit = max(dot(normal, directLight.direction), 0.0) * length(directLight.color) / (length(directionalLights[0].color) + 1e-4);
      outgoingLight += diffuseColor.rgb * lamp / (1.0 + 0.3 * max(lamp.r, max(lamp.g, lamp.b))) * (0.5 + sunlit);
    }
    #endif
    float haze = smoothstep(hazeRange.x, hazeRange.y, distance(vWorld.xz, playerPlace.xz));
    outgoingLight = mix(outgoingLight, hazeColor, max(haze, smoothstep(0.25, 2.0, -vWorld.y)) * hazeRange.z);
    $&`,
  );
};

/** A little light of its own in the dark, so that a monster stands out from the floor. It goes after `lamplit`. */
export const standsOut: Patch = (shader) => {
  shader.fragmentShader = shader.fragmentShader.replace(
    "#include <envmap_fragment>",
    "$& \n outgoingLight += diffuseColor.rgb * max(lampStrength - 1.2, 0.0) * 0.14;",
  );
};

/** Leaves out pixels of what stands between the camera and the player. It goes with `lamplit`. */
export const seeThrough: Patch = (shader) => {
  shader.fragmentShader = shader.fragmentShader.replace(
    "#include <clipping_planes_fragment>",
    /* glsl */ `$&
    vec3 chest = playerPlace + vec3(0.0, 0.7, 0.0), sight = normalize(cameraPosition - chest);
    float along = dot(vWorld - chest, sight), aside = length(vWorld - chest - sight * along);
    vec2 cell = mod(floor(gl_FragCoord.xy), 2.0);
    if (along > 1.15 && vWorld.y > 0.7 && aside < 0.75 + 0.15 * (cell.x + 2.0 * cell.y) && cell.x + cell.y > 0.0) discard;`,
  );
};
