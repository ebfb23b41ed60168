// Flat things that come in hundreds, each sort in one draw call: bars, glows, and marks on the ground.
import {
  AdditiveBlending,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from "three";
import type { Point } from "../net/protocol";
import { colorOf } from "./lamps";

const CAPACITY = 1024;
const FLOATS = 11;

/** `place`, `shape` and `tint` are each sprite's own. `uv` runs from -1 to 1 as `vAt`. */
function paint(vertex: string, fragment: string, options: Partial<ShaderMaterial> = {}): ShaderMaterial {
  const shared = "varying vec2 vAt; varying vec4 vShape; varying vec3 vTint;";
  const material = new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    vertexShader: `${shared} attribute vec4 place, shape; attribute vec3 tint;
      void main() { vAt = position.xy; vShape = shape; vTint = tint; ${vertex} }`,
    fragmentShader: `${shared} void main() { ${fragment} \n #include <colorspace_fragment> \n }`,
  });
  return Object.assign(material, options);
}

// shape: half the width, half the height, the share that is full, and the share that was a moment ago.
const BAR = paint(
  /* glsl */ `gl_Position = projectionMatrix * (viewMatrix * vec4(place.xyz, 1.0) + vec4(vAt * shape.xy, 0.0, 0.0));`,
  /* glsl */ `
    vec2 at = abs(vAt) * vShape.xy;
    float edge = length(vec2(max(at.x - vShape.x + vShape.y, 0.0), at.y)) / vShape.y;
    float along = 0.5 + 0.5 * vAt.x * vShape.x / (vShape.x - vShape.y * 0.4);
    vec3 ink = vec3(0.045, 0.025, 0.05);
    vec3 inside = along < vShape.z ? vTint * (1.0 + vAt.y * 0.5) : along < vShape.w ? vec3(1.0) : ink * 2.0;
    gl_FragColor = vec4(mix(inside, ink, smoothstep(0.5, 0.7, edge)), smoothstep(1.0, 0.85, edge));`,
  { depthTest: false },
);

// shape: the radius, and the strength.
const GLOW = paint(
  /* glsl */ `gl_Position = projectionMatrix * (viewMatrix * vec4(place.xyz, 1.0) + vec4(vec3(vAt, 0.8) * shape.x, 0.0));`,
  /* glsl */ `gl_FragColor = vec4(vTint, pow(max(1.0 - length(vAt), 0.0), 2.2) * vShape.y);`,
  { blending: AdditiveBlending },
);

// place: the middle, and the way that it runs. shape: half the length, half the width, the share that is full, and
// whether it is round.
const MARK = paint(
  /* glsl */ `
    vec2 ground = place.xy + place.zw * vAt.x * shape.x + vec2(place.w, -place.z) * vAt.y * shape.y;
    gl_Position = projectionMatrix * viewMatrix * vec4(ground.x, 0.07, ground.y, 1.0);`,
  /* glsl */ `
    vec2 gaps = (1.0 - abs(vAt)) * vShape.xy;
    float inside = vShape.w > 0.5 ? (1.0 - length(vAt)) * vShape.x : min(gaps.x, gaps.y);
    float along = vShape.w > 0.5 ? length(vAt) : 0.5 + 0.5 * vAt.x;
    float fill = along < vShape.z ? 0.42 + 0.3 * smoothstep(vShape.z - 0.2, vShape.z, along) : 0.2;
    gl_FragColor = vec4(vTint, smoothstep(0.0, 0.02, inside) * mix(0.95, fill, smoothstep(0.07, 0.1, inside)));`,
);

class Sheet extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly numbers = new InstancedInterleavedBuffer(new Float32Array(CAPACITY * FLOATS), FLOATS);

  constructor(material: ShaderMaterial, order: number) {
    super(new InstancedBufferGeometry(), material);
    const square = new PlaneGeometry(2, 2);
    this.numbers.setUsage(DynamicDrawUsage);
    this.geometry.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    this.geometry.setAttribute("place", new InterleavedBufferAttribute(this.numbers, 4, 0));
    this.geometry.setAttribute("shape", new InterleavedBufferAttribute(this.numbers, 4, 4));
    this.geometry.setAttribute("tint", new InterleavedBufferAttribute(this.numbers, 3, 8));
    this.frustumCulled = false;
    this.renderOrder = order;
    this.empty();
  }

  empty(): void {
    this.visible = false;
    this.geometry.instanceCount = 0;
  }

  push(placeAndShape: number[], color: string): void {
    if (this.geometry.instanceCount === CAPACITY) return;
    const at = this.geometry.instanceCount++ * FLOATS;
    this.numbers.set(placeAndShape, at);
    colorOf(color).toArray(this.numbers.array, at + placeAndShape.length);
    this.visible = this.numbers.needsUpdate = true;
  }
}

export interface Bar {
  /** In tiles. */
  width: number;
  share: number;
  /** What has just been lost shows white up to this share. */
  before?: number;
  color: string;
}

/** They are listed afresh each frame. */
export class Sprites extends Group {
  private readonly marks = new Sheet(MARK, 0);
  private readonly glows = new Sheet(GLOW, 1);
  private readonly bars = new Sheet(BAR, 2);
  private readonly sheets = [this.marks, this.glows, this.bars];

  constructor() {
    super();
    this.add(...this.sheets);
  }

  startFrame(): void {
    for (const sheet of this.sheets) sheet.empty();
  }

  bar({ x, y }: Point, height: number, { width, share, before = share, color }: Bar): void {
    this.bars.push([x, height, y, 0, width / 2, 0.085, share, before], color);
  }

  glow({ x, y }: Point, height: number, radius: number, color: string, strength: number): void {
    this.glows.push([x, height, y, 0, radius, strength, 0, 0], color);
  }

  /** It fills from the middle as `share` goes from 0 to 1. */
  circle({ x, y }: Point, radius: number, share: number, color: string): void {
    this.marks.push([x, y, 1, 0, radius, radius, share, 1], color);
  }

  /** It fills from its start. */
  strip(from: Point, to: Point, width: number, share: number, color: string): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(dx, dy) || 1;
    this.marks.push(
      [from.x + dx / 2, from.y + dy / 2, dx / length, dy / length, length / 2, width / 2, share, 0],
      color,
    );
  }

  release(): void {
    for (const { geometry } of this.sheets) geometry.dispose();
  }
}
