// The materials of figures. Each copy carries its own accent, finish and glow, so a look is one draw call however its
// copies differ, and one clock drives every shimmer.
import { ShaderMaterial, type MeshLambertMaterial, type Vector4 } from "three";
import type { Figure } from "../../net/protocol";
import { lamplit, paintWith, type Patch } from "./patches";

const FINISHES = [undefined, "rustic", "polished", "chrome", "prismatic", "flawless"];

export const shimmerClock = { value: 0 };

/** Packs what the shaders read as `style`. A flash goes in place of the glow, as less than 0. */
export function styleOf({ accent, rainbow, finish, glow = 0 }: Figure, flash: number, into: Vector4): Vector4 {
  return into.set(accent || rainbow ? 1 : 0, rainbow ? 1 : 0, FINISHES.indexOf(finish), flash ? -flash : glow);
}

const SHARED = /* glsl */ `
  uniform float clock;
  varying vec3 vPlace, vAccent;
  varying vec2 vSurface;
  vec3 hue(float turns) {
    vec3 wave = 0.56 + 0.44 * cos(6.283 * (turns - vec3(0.0, 0.333, 0.667)));
    return wave * wave;
  }
`;

const READ_STYLE = /* glsl */ `
  vPlace = position;
  vSurface = style.zw;
  vAccent = mix(instanceColor, hue(clock * 0.2 + position.y * 0.9 + position.x * 0.5), style.y);
`;

const FINISH = /* glsl */ `
  vec3 eye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
  vec3 mirrored = reflect(-eye, normal);
  float rim = pow(1.0 - max(dot(normal, eye), 0.0), 2.0);
  float gleam = max(dot(mirrored, vec3(-0.42, 0.64, 0.64)), 0.0);
  float sweep = smoothstep(0.14, 0.0, abs(fract(clock * 0.3 + 0.4 - (vPlace.y + vPlace.x * 0.6) * 0.33) - 0.2) * 3.0);
  float finish = floor(vSurface.x + 0.5), glow = max(vSurface.y, 0.0);
  if (finish == 1.0) {
    vec3 cell = floor(vPlace * 13.0 + 0.37);
    float grain = fract(sin(dot(cell, vec3(12.99, 78.23, 37.72))) * 437.58);
    outgoingLight = mix(outgoingLight, vec3(dot(outgoingLight, vec3(0.33))) * vec3(1.1, 0.95, 0.75), 0.18);
    outgoingLight *= grain < 0.16 ? 0.62 : 0.76 + 0.14 * grain;
  } else if (finish == 2.0) {
    outgoingLight += pow(gleam, 6.0) * 0.3;
  } else if (finish == 3.0) {
    float band = 0.5 + 0.5 * sin((mirrored.y + mirrored.x * 0.6) * 4.0 + vPlace.y * 7.0 + vPlace.x * 4.0);
    vec3 metal = mix(diffuseColor.rgb, vec3(0.7, 0.78, 0.9), 0.14);
    outgoingLight = metal * mix(0.28, 1.3, smoothstep(0.1, 0.7, band)) + smoothstep(0.9, 0.97, band) * 0.4;
  } else if (finish == 4.0) {
    vec3 film = hue(dot(normal, vec3(0.7, 0.5, 0.3)) + vPlace.y * 0.7 + clock * 0.12);
    outgoingLight = outgoingLight * (0.62 + film * 0.6) + film * (0.1 + rim * 0.45) + pow(gleam, 8.0) * 0.25;
  } else if (finish == 5.0) {
    outgoingLight = outgoingLight * 1.15 + vec3(1.0, 0.82, 0.42) * (rim * 0.85 + pow(gleam, 4.0) * 0.35) + sweep * 0.55;
  }
  float pulse = glow * (0.85 + 0.15 * sin(clock * 3.0));
  outgoingLight += vAccent * pulse * (vMarked * 0.55 + rim * 0.5 + 0.05);
  outgoingLight += max(-vSurface.y, 0.0) * 0.8;
`;

export const lustrous: Patch = (shader) => {
  const declarations = `${SHARED} varying float vMarked;\n`;
  shader.uniforms.clock = shimmerClock;
  shader.vertexShader = `${declarations} attribute float accent; attribute vec4 style;\n${shader.vertexShader}`.replace(
    "#include <color_vertex>",
    `$& \n ${READ_STYLE} vMarked = accent; vColor.rgb = mix(color.rgb, vAccent, accent * style.x);`,
  );
  shader.fragmentShader = (declarations + shader.fragmentShader).replace("#include <opaque_fragment>", `${FINISH}$&`);
};

/** A new one, for a renderer other than the world's. */
export const lustrousPaint = (): MeshLambertMaterial => paintWith(lustrous);

export const LUSTRE = paintWith(lustrous, lamplit);

/** Turns a square to the camera and paints it with light, and with sparks that are more the stronger the glow. */
export const HALO = new ShaderMaterial({
  uniforms: { clock: shimmerClock },
  transparent: true,
  depthWrite: false,
  vertexShader: /* glsl */ `${SHARED}
    attribute vec4 style;
    varying float vHeight;
    void main() {
      ${READ_STYLE}
      vec4 centre = modelMatrix * instanceMatrix[3];
      vec3 offset = vec3(position.xy, -0.08) * length(instanceMatrix[0].xyz);
      vHeight = centre.y + (offset * mat3(viewMatrix)).y;
      gl_Position = projectionMatrix * (viewMatrix * centre + vec4(offset, 0.0));
    }`,
  fragmentShader: /* glsl */ `${SHARED}
    varying float vHeight;
    void main() {
      float glow = vSurface.y, radius = length(vPlace.xy) * 2.0;
      float rays = 1.0 + glow * 0.3 * sin(atan(vPlace.y, vPlace.x) * 9.0 + clock);
      float light = smoothstep(1.0, 0.15, radius) * rays * (0.25 + glow * 0.55), spark = 0.0;
      for (float index = 0.0; index < 5.0; index++) {
        float age = fract(clock * 0.4 + index * 0.37);
        vec2 gap = abs(vPlace.xy - vec2(sin(index * 2.4 + 1.0) * 0.32, age * 0.55 - 0.15));
        spark += step(sqrt(gap.x) + sqrt(gap.y), 0.25 * sin(age * 3.14)) * step(index + 1.0, glow * 5.0);
      }
      gl_FragColor = vec4(mix(vAccent, vec3(1.0), spark > 0.0 ? 0.9 : 0.15), max(light, spark));
      gl_FragColor.a *= smoothstep(0.0, 0.25, vHeight);
      #include <colorspace_fragment>
    }`,
});
