// Pictures of things and people, for cards, portraits and the build bar.
import { Box3, Matrix4, OrthographicCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Appearance, Figure } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { FigureModel, partsOf } from "./figureModel";
import { lustrousPaint } from "./lustre";
import { portraitOf } from "../people/person";
import { daylight } from "../sky";
import type { Model } from "./model";
import { copyOfPack, packs } from "./packs";

export type Subject = Figure | Appearance;

export const SMALL_PIXELS = 128;
export const LARGE_PIXELS = 256;
const VIEWPOINT = new Vector3(0.55, 0.5, 1).setLength(100);
const FACE_ON = new Vector3(0.3, 0.24, 1).setLength(100);
const MARGIN = 1.06;
// A sword that stood upright would leave most of its square empty.
const SLENDER = 2.2;
const GLOW_STEPS = 4;
const MOST_KEPT = 1000;

const paint = lustrousPaint();
const scene = new Scene().add(...daylight());
/** The least recently used comes first. */
const pictures = new Map<string, string>();
let renderer: WebGLRenderer | null | undefined;

for (const source of [catalog, packs]) source.watch(() => pictures.clear());

function createRenderer(): WebGLRenderer | null {
  try {
    return new WebGLRenderer({ alpha: true, antialias: true });
  } catch {
    return null;
  }
}

function cameraFraming({ mould }: Model, pose: Matrix4, viewpoint: Vector3): OrthographicCamera {
  const camera = new OrthographicCamera();
  camera.position.copy(viewpoint);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const toCamera = pose.clone().premultiply(camera.matrixWorldInverse);
  const seen = new Box3();
  for (const { geometry } of mould.pieces)
    seen.union(new Box3().setFromArray(geometry.getAttribute("position").clone().applyMatrix4(toCamera).array));
  const [{ x, y }, size] = [seen.getCenter(new Vector3()), seen.getSize(new Vector3())];
  const half = (Math.max(size.x, size.y) / 2) * MARGIN;
  Object.assign(camera, { left: x - half, right: x + half, top: y + half, bottom: y - half });
  camera.updateProjectionMatrix();
  return camera;
}

/** Figures that differ only a little in their glow share a picture. */
function simplified(figure: Figure): Figure {
  const { look, accent, rainbow, finish, rank, glow = 0 } = figure;
  return { look, accent, rainbow, finish, rank, glow: Math.round(glow * GLOW_STEPS) / GLOW_STEPS };
}

const keyOf = (subject: Subject, pixels: number) =>
  JSON.stringify([pixels, "look" in subject ? simplified(subject) : subject]);

function take(subject: Subject, pixels: number): string | undefined {
  const looks = catalog.get()?.looks ?? {};
  const figure = "look" in subject ? simplified(subject) : { look: "" };
  const look = "look" in subject ? looks[subject.look] : portraitOf(subject, looks);
  if (renderer === undefined || renderer?.getContext().isContextLost()) renderer = createRenderer();
  const source = copyOfPack(figure.look) ?? (look && partsOf(figure, look));
  if (!renderer || !source) return;
  const model = new FigureModel(source, { paint, shadowless: true });
  const { x, y, z } = model.bounds.getSize(new Vector3());
  const isSlender = figure.look.startsWith("item.") && y > Math.max(x, z) * SLENDER;
  const pose = new Matrix4().makeRotationZ(isSlender ? -0.7 : 0);
  const isFaceOn = isSlender || !/^(item|building|prop|node)\./.test(figure.look);
  model.drawFigure(pose, figure);
  if (renderer.domElement.width !== pixels) renderer.setSize(pixels, pixels, false);
  renderer.render(scene.add(model), cameraFraming(model, pose, isFaceOn ? FACE_ON : VIEWPOINT));
  model.release();
  return renderer.domElement.toDataURL();
}

/** The picture, if having it costs nothing. */
export function readyThumbnailOf(subject: Subject, pixels: number): string | undefined {
  return pictures.get(keyOf(subject, pixels));
}

/** A data: URL, or nothing where there is no WebGL or no such look. */
export function thumbnailOf(subject: Subject, pixels = SMALL_PIXELS): string | undefined {
  const key = keyOf(subject, pixels);
  const picture = pictures.get(key) ?? take(subject, pixels);
  pictures.delete(key);
  if (picture) pictures.set(key, picture);
  const [oldest] = pictures.keys();
  if (oldest && pictures.size > MOST_KEPT) pictures.delete(oldest);
  return picture;
}
