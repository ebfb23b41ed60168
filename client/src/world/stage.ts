// The renderer, the light and the camera.
import {
  BasicShadowMap,
  DirectionalLight,
  Frustum,
  HemisphereLight,
  MathUtils,
  Matrix4,
  PCFShadowMap,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Point } from "../net/protocol";

const PITCH = MathUtils.degToRad(39);
const TOWARDS_CAMERA = new Vector3(0, Math.sin(PITCH), Math.cos(PITCH));
const TOWARDS_SUN = new Vector3(-22, 34, 27);
const DISTANCE = { least: 11, first: 25, most: 44 };
// The camera looks a little beyond the avatar, since tall things and the stock bar crowd the top of the view.
const LOOK_AHEAD = 1.6;
// Without a graphics card each pixel costs, so a larger view is drawn at this area and stretched.
const SOFTWARE_AREA = 960 * 540;
const LIGHT = {
  summer: { sun: "#fff5e2", sky: "#eef3ff", ground: "#fff0dc" },
  winter: { sun: "#f4f6ff", sky: "#dfeaff", ground: "#e6ecff" },
};
const PERSON = { chest: 0.52, radius: 0.45 };
const GROUND = new Plane(new Vector3(0, 1, 0));

export function daylight(): [HemisphereLight, DirectionalLight] {
  const sun = new DirectionalLight(LIGHT.summer.sun, 1.8);
  sun.position.copy(TOWARDS_SUN);
  return [new HemisphereLight(LIGHT.summer.sky, LIGHT.summer.ground, 1.95), sun];
}

function hasGraphicsCard(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const renderer = info ? String(gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

export class Stage {
  readonly scene = new Scene();
  readonly accelerated = hasGraphicsCard();
  private readonly renderer = new WebGLRenderer({ antialias: this.accelerated });
  readonly canvas = this.renderer.domElement;
  private readonly camera = new PerspectiveCamera(30, 1, 2, 160);
  private readonly sky: HemisphereLight;
  private readonly sun: DirectionalLight;
  private readonly frustum = new Frustum();
  private readonly probe = new Sphere();
  /** Of the view, in pixels. */
  readonly size = new Vector2();
  private focus?: Vector3;
  private distance = DISTANCE.first;
  private wantedDistance = DISTANCE.first;

  constructor(private readonly host: HTMLElement) {
    const [sky, sun] = daylight();
    this.sky = sky;
    this.sun = sun;
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(this.accelerated ? 2048 : 1024);
    sun.shadow.radius = 3;
    sun.shadow.normalBias = 0.06;
    sun.shadow.intensity = 0.8;
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.type = this.accelerated ? PCFShadowMap : BasicShadowMap;
    this.scene.add(sky, sun, sun.target);
    host.append(this.canvas);
  }

  zoom(wheelPixels: number): void {
    const distance = this.wantedDistance * Math.exp(wheelPixels / 900);
    this.wantedDistance = MathUtils.clamp(distance, DISTANCE.least, DISTANCE.most);
  }

  lightFor(winter: boolean): void {
    const { sun, sky, ground } = winter ? LIGHT.winter : LIGHT.summer;
    this.sun.color.set(sun);
    this.sky.color.set(sky);
    this.sky.groundColor.set(ground);
  }

  follow({ x, y }: Point, elapsed: number): void {
    this.fitHost();
    this.distance = MathUtils.damp(this.distance, this.wantedDistance, 10, elapsed);
    const wanted = new Vector3(x, 0, y - (LOOK_AHEAD * this.distance) / DISTANCE.first);
    this.focus = this.focus?.lerp(wanted, 1 - Math.exp(-7 * elapsed)) ?? wanted;
    this.camera.position.copy(this.focus).addScaledVector(TOWARDS_CAMERA, this.distance);
    this.camera.lookAt(this.focus);
    this.camera.updateMatrixWorld();
    this.frustum.setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse),
    );
    this.aimSun(this.focus);
  }

  sees({ x, y }: Point, radius: number): boolean {
    this.probe.center.set(x, 0, y);
    this.probe.radius = radius;
    return this.frustum.intersectsSphere(this.probe);
  }

  /** Where a point above the ground is, in pixels from the host's corner. */
  toScreen({ x, y }: Point, height: number): Point {
    const projected = new Vector3(x, height, y).project(this.camera);
    return { x: ((projected.x + 1) / 2) * this.size.x, y: ((1 - projected.y) / 2) * this.size.y };
  }

  /** The angle on the screen, clockwise from the right, from the middle of the view to a place. */
  bearingOf({ x, y }: Point): number {
    return this.focus ? Math.atan2((y - this.focus.z) * Math.sin(PITCH), x - this.focus.x) : 0;
  }

  casterAt({ x, y }: Point): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((x / this.size.x) * 2 - 1, 1 - (y / this.size.y) * 2), this.camera);
    return caster;
  }

  /** The id of whoever is drawn nearest to a pixel, if it is on them. */
  personAt(pixel: Point, people: [id: string, place: Point][]): string | undefined {
    const { ray } = this.casterAt(pixel);
    let nearest: string | undefined;
    let least = PERSON.radius;
    for (const [id, { x, y }] of people) {
      const distance = ray.distanceToPoint(new Vector3(x, PERSON.chest, y));
      if (distance < least) [nearest, least] = [id, distance];
    }
    return nearest;
  }

  toGround(pixel: Point): Point | undefined {
    const hit = this.casterAt(pixel).ray.intersectPlane(GROUND, new Vector3());
    return hit ? { x: hit.x, y: hit.z } : undefined;
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  release(): void {
    this.sun.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.canvas.remove();
  }

  private fitHost(): void {
    const size = new Vector2(this.host.clientWidth || 1, this.host.clientHeight || 1);
    if (size.equals(this.size)) return;
    this.size.copy(size);
    const detail = this.accelerated ? 1 : Math.min(1, Math.sqrt(SOFTWARE_AREA / (size.x * size.y)));
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2) * detail);
    this.renderer.setSize(size.x, size.y, false);
    this.camera.aspect = size.x / size.y;
    this.camera.updateProjectionMatrix();
  }

  // Shadows cover only what is in view. Moving them by whole texels keeps their edges from crawling.
  private aimSun(focus: Vector3): void {
    const { camera, mapSize } = this.sun.shadow;
    const extent = Math.ceil(this.distance * Math.max(0.6, this.camera.aspect * 0.48));
    Object.assign(camera, { left: -extent, right: extent, top: extent, bottom: -extent, far: 120 });
    camera.updateProjectionMatrix();
    const texel = (2 * extent) / mapSize.x;
    const target = this.sun.target.position.copy(focus).applyQuaternion(camera.quaternion.clone().invert());
    target.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    this.sun.position.copy(target).add(TOWARDS_SUN);
  }
}
