// Pictures of looks, for item cards and the build bar.
import { Box3, Mesh, MeshLambertMaterial, OrthographicCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Part } from "../net/protocol";
import { geometryOf } from "./shapes";
import { daylight } from "./stage";

const PIXELS = 128;
const VIEWPOINT = new Vector3(0.55, 0.5, 1).setLength(100);
const MARGIN = 1.06;

const paint = new MeshLambertMaterial({ vertexColors: true });
const pictures = new WeakMap<Part[], string>();
let renderer: WebGLRenderer | null | undefined;

function createRenderer(): WebGLRenderer | null {
  try {
    const created = new WebGLRenderer({ alpha: true, antialias: true });
    created.setSize(PIXELS, PIXELS, false);
    return created;
  } catch {
    return null;
  }
}

function cameraFraming({ geometry }: Mesh): OrthographicCamera {
  const camera = new OrthographicCamera();
  camera.position.copy(VIEWPOINT);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const seen = new Box3().setFromObject(new Mesh(geometry.clone().applyMatrix4(camera.matrixWorldInverse)));
  const [centre, size] = [seen.getCenter(new Vector3()), seen.getSize(new Vector3())];
  const half = (Math.max(size.x, size.y) / 2) * MARGIN;
  Object.assign(camera, {
    left: centre.x - half,
    right: centre.x + half,
    top: centre.y + half,
    bottom: centre.y - half,
  });
  camera.updateProjectionMatrix();
  return camera;
}

/** A data: URL, or nothing where there is no WebGL. */
export function thumbnailOf(parts: Part[]): string | undefined {
  if (renderer === undefined) renderer = createRenderer();
  if (renderer && parts.length > 0 && !pictures.has(parts)) {
    const mesh = new Mesh(geometryOf(parts), paint);
    renderer.render(new Scene().add(mesh, ...daylight()), cameraFraming(mesh));
    pictures.set(parts, renderer.domElement.toDataURL());
    mesh.geometry.dispose();
  }
  return pictures.get(parts);
}
