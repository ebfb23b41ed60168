// The scene, and the camera that follows the player through it.
import {
  Frustum,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Sphere,
  Vector2,
  Vector3,
  type WebGLRenderer,
} from "three";
import type { Point } from "../net/protocol";
import { calm } from "../state/settings";
import { asSeen, DISTANCE, distance, turn } from "../state/view";
import { chooseQuality, Governor } from "./quality";
import { rendererFor } from "./renderer";
import { Sky } from "./sky";

const PITCH = MathUtils.degToRad(39);
// The camera looks a little beyond the avatar, since tall things and the stock bar crowd the top of the view.
const LOOK_AHEAD = 1.6;
/** The tangent of half the view's height, in a view that is at least as wide as it is tall. */
const LENS = Math.tan(MathUtils.degToRad(15));
/** A view that is lower than this, as a phone's is sideways, comes closer so that people can still be told apart. */
const LOW_VIEW_PIXELS = 480;
const MOST_PIXEL_RATIO = 2;
const PERSON = { chest: 0.52, radius: 0.45 };
const GROUND = new Plane(new Vector3(0, 1, 0));

export class Stage {
  readonly scene = new Scene();
  readonly sky: Sky;
  readonly canvas: HTMLCanvasElement;
  readonly quality = chooseQuality();
  /** Of the view, in pixels. */
  readonly size = new Vector2();
  /** Where the camera has got to, on its way to the `turn` that is wanted. One who has this heading faces it. */
  turn = turn.get();
  private distance = distance.get();
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera(30, 1, 2, 160);
  private readonly frustum = new Frustum();
  private readonly probe = new Sphere();
  private readonly governor = new Governor();
  private pixelRatio = 0;
  /** How much of the world's height the view shows, as against a desktop's. */
  private widening = 1;
  private followed?: Vector3;
  private tremor = 0;

  constructor(private readonly host: HTMLElement) {
    this.renderer = rendererFor(this.quality);
    this.canvas = this.renderer.domElement;
    this.sky = new Sky(this.quality.sharpShadows);
    this.scene.add(this.sky);
    host.append(this.canvas);
  }

  /** By about this many tiles, and soon over. */
  shake(tiles: number): void {
    if (!calm.get()) this.tremor = Math.max(this.tremor, tiles);
  }

  follow({ x, y }: Point, elapsed: number, seconds: number): void {
    if (this.quality.adapts) this.governor.note(elapsed * 1000);
    this.fitHost();
    const eased = calm.get() ? Infinity : elapsed;
    this.distance = MathUtils.damp(this.distance, distance.get(), 10, eased);
    this.turn = MathUtils.damp(this.turn, turn.get(), 10, eased);
    this.tremor = MathUtils.damp(this.tremor, 0, 9, elapsed);
    const wanted = new Vector3(x, 0, y);
    this.followed = this.followed?.lerp(wanted, 1 - Math.exp(-7 * elapsed)) ?? wanted;

    const ahead = this.towardsCamera(
      { x: this.followed.x, y: this.followed.z },
      (-LOOK_AHEAD * this.distance) / DISTANCE.first,
    );
    const focus = new Vector3(
      ahead.x + Math.sin(seconds * 47) * this.tremor,
      Math.cos(seconds * 39) * this.tremor,
      ahead.y,
    );
    this.camera.position.setFromSphericalCoords(this.distance, Math.PI / 2 - PITCH, this.turn).add(focus);
    this.camera.lookAt(focus);
    this.camera.updateMatrixWorld();
    this.frustum.setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse),
    );
    const shadowed = this.distance * Math.max(0.6 * this.widening, this.camera.aspect * 0.48);
    this.sky.draw(focus, this.turn, Math.ceil(shadowed), elapsed);
  }

  /** The place on the ground that is so many tiles nearer the camera. */
  towardsCamera({ x, y }: Point, tiles: number): Point {
    return { x: x + Math.sin(this.turn) * tiles, y: y + Math.cos(this.turn) * tiles };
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
    const seen = asSeen({ x: x - (this.followed?.x ?? x), y: y - (this.followed?.z ?? y) }, this.turn);
    return Math.atan2(seen.y * Math.sin(PITCH), seen.x);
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
      const miss = ray.distanceToPoint(new Vector3(x, PERSON.chest, y));
      if (miss < least) [nearest, least] = [id, miss];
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
    this.sky.release();
    this.renderer.renderLists.dispose();
    delete this.canvas.dataset.site;
    this.canvas.remove();
  }

  private fitHost(): void {
    const size = new Vector2(this.host.clientWidth || 1, this.host.clientHeight || 1);
    const finest = Math.min(devicePixelRatio, MOST_PIXEL_RATIO, Math.sqrt(this.quality.mostPixels / (size.x * size.y)));
    const pixelRatio = finest * Math.sqrt(this.governor.share);
    if (size.equals(this.size) && pixelRatio === this.pixelRatio) return;
    this.size.copy(size);
    this.pixelRatio = pixelRatio;
    this.renderer.setDrawingBufferSize(size.x, size.y, pixelRatio);
    this.camera.aspect = size.x / size.y;
    // With the same lens, an upright phone would show a strip six tiles wide. This shows as much ground as a square.
    this.widening = Math.max(Math.min(1, size.y / LOW_VIEW_PIXELS), Math.sqrt(size.y / size.x));
    this.camera.fov = MathUtils.radToDeg(2 * Math.atan(LENS * this.widening));
    this.camera.updateProjectionMatrix();
  }
}
