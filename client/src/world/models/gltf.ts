// Turns a glTF file into a mould. Animations are baked into frames, so a crowd needs no skeletons and is one draw call.
// This is a chunk of its own, which only the players of a server with models fetch.
import {
  AnimationMixer,
  Box3,
  BufferGeometry,
  Color,
  Euler,
  Float32BufferAttribute,
  Group,
  LoadingManager,
  LoopOnce,
  MathUtils,
  Matrix4,
  Mesh,
  PropertyBinding,
  Vector3,
  type AnimationClip,
  type MeshStandardMaterial,
  type Object3D,
} from "three";
import { GLTFLoader, type GLTF } from "three/addons/loaders/GLTFLoader.js";
import type { Act, PackModel } from "../../net/protocol";
import type { Movement, Mould, Piece } from "./mould";

const FRAMES = 8;
// Every frame holds every vertex. docs/models.md states these.
const MOST_VERTICES = { still: 200_000, animated: 30_000 };

export interface Fit {
  width?: number;
  depth?: number;
  height?: number;
}

const paintOf = (mesh: Mesh) => mesh.material as MeshStandardMaterial;
const vertexCount = (meshes: Mesh[]) =>
  meshes.reduce((sum, { geometry }) => sum + geometry.getAttribute("position").count, 0);

async function read({ url, files }: PackModel): Promise<GLTF> {
  let unread: string | undefined;
  // The loader carries on without a texture that it cannot read, which would leave the model white.
  const manager = new LoadingManager(undefined, undefined, (failed) => (unread = failed));
  manager.setURLModifier((uri) => files[uri] ?? uri);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const gltf = await new GLTFLoader(manager).parseAsync(await response.arrayBuffer(), "");
  if (unread === undefined) return gltf;
  throw new Error(`cannot read ${Object.keys(files).find((uri) => files[uri] === unread) ?? "one of its textures"}`);
}

/** Turned, scaled and stood on the middle of the ground. */
function stand(scene: Object3D, turn: number, { width = Infinity, depth = Infinity, height = Infinity }: Fit): Group {
  const root = new Group().add(scene);
  root.rotation.y = MathUtils.degToRad(turn);
  root.updateMatrixWorld(true);
  const box = new Box3().setFromObject(root, true);
  const size = box.getSize(new Vector3());
  const scale = Math.min(width / size.x, depth / size.z, height / size.y);
  if (!Number.isFinite(scale)) throw new Error("it has nothing to draw");
  root.scale.setScalar(scale);
  box.getCenter(root.position).setY(box.min.y).multiplyScalar(-scale);
  root.updateMatrixWorld(true);
  return root;
}

/** Where the meshes' vertices are in their present pose. */
function placesOf(meshes: Mesh[]): Float32BufferAttribute {
  const places = new Float32BufferAttribute(vertexCount(meshes) * 3, 3);
  const place = new Vector3();
  let next = 0;
  for (const mesh of meshes) {
    for (let index = 0; index < vertexCount([mesh]); index++) {
      mesh.getVertexPosition(index, place).applyMatrix4(mesh.matrixWorld);
      places.setXYZ(next++, place.x, place.y, place.z);
    }
  }
  return places;
}

function merge(meshes: Mesh[]): BufferGeometry {
  const [indices, colors, uvs]: [number[], number[], number[]] = [[], [], []];
  const tint = new Color();
  for (const mesh of meshes) {
    const { index, attributes } = mesh.geometry;
    const [first, count] = [uvs.length / 2, vertexCount([mesh])];
    // A mirrored node's triangles are wound the other way.
    const order = mesh.matrixWorld.determinant() < 0 ? [2, 1, 0] : [0, 1, 2];
    for (let at = 0; at + 2 < (index?.count ?? count); at += 3)
      for (const corner of order) indices.push(first + (index?.getX(at + corner) ?? at + corner));
    for (let vertex = 0; vertex < count; vertex++) {
      if (attributes.color) tint.fromBufferAttribute(attributes.color, vertex);
      else tint.setScalar(1);
      colors.push(...tint.multiply(paintOf(mesh).color));
      uvs.push(attributes.uv?.getX(vertex) ?? 0, attributes.uv?.getY(vertex) ?? 0);
    }
  }
  const geometry = new BufferGeometry().setIndex(indices).setAttribute("position", placesOf(meshes));
  geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  geometry.setAttribute("uv", new Float32BufferAttribute(uvs, 2));
  geometry.computeVertexNormals();
  return geometry;
}

function addFrame(geometry: BufferGeometry, meshes: Mesh[]): void {
  const frame = new BufferGeometry().setIndex(geometry.index).setAttribute("position", placesOf(meshes));
  frame.computeVertexNormals();
  for (const name of ["position", "normal"] as const)
    (geometry.morphAttributes[name] ??= []).push(frame.getAttribute(name));
}

function bake(root: Object3D, animation: AnimationClip, isLoop: boolean, takeFrame: () => void): void {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(animation).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  action.play();
  for (let frame = 0; frame < FRAMES; frame++) {
    mixer.update(frame && animation.duration / (isLoop ? FRAMES : FRAMES - 1));
    root.updateMatrixWorld(true);
    takeFrame();
  }
  mixer.stopAllAction();
}

/** How each node that spins moves all that hangs from it. */
function spinsOf(root: Object3D, spin: PackModel["spin"]): Map<Object3D, Movement> {
  const spins = new Map<Object3D, Movement>();
  for (const { node: name, x, y, z } of spin) {
    const node = root.getObjectByName(PropertyBinding.sanitizeNodeName(name));
    if (!node) throw new Error(`it has no node "${name}"`);
    const [there, back] = [node.matrixWorld.clone(), node.matrixWorld.clone().invert()];
    const angles = new Euler();
    const move = (seconds: number, into: Matrix4) =>
      into
        .makeRotationFromEuler(angles.setFromVector3(new Vector3(x, y, z).multiplyScalar(seconds * MathUtils.DEG2RAD)))
        .premultiply(there)
        .multiply(back);
    node.traverse((each) => spins.set(each, move));
  }
  return spins;
}

export async function loadMould(model: PackModel, fit: Fit): Promise<Mould> {
  const { turn, spin, animations } = model;
  const gltf = await read(model);
  const root = stand(gltf.scene, turn, fit);
  const acts = Object.entries(animations) as [Act, string][];
  const meshes = root.getObjectsByProperty("isMesh", true) as Mesh[];
  const most = MOST_VERTICES[acts.length > 0 ? "animated" : "still"];
  if (vertexCount(meshes) > most) throw new Error(`it has ${vertexCount(meshes)} vertices, and may have ${most}`);

  const spins = spinsOf(root, spin);
  const groups: (Omit<Piece, "geometry"> & { meshes: Mesh[] })[] = [];
  for (const mesh of meshes) {
    const [texture, move] = [paintOf(mesh).map ?? undefined, spins.get(mesh)];
    const group = groups.find((each) => each.texture === texture && each.move === move);
    if (group) group.meshes.push(mesh);
    else groups.push({ texture, move, meshes: [mesh] });
  }
  const pieces = groups.map((group) => ({ ...group, geometry: merge(group.meshes) }));

  const clips: Mould["clips"] = {};
  for (const [index, [act, name]] of acts.entries()) {
    const animation = gltf.animations.find((each) => each.name === name);
    if (!animation) throw new Error(`it has no animation "${name}"`);
    bake(root, animation, act !== "fall", () => pieces.forEach(({ geometry, meshes }) => addFrame(geometry, meshes)));
    clips[act] = { first: index * FRAMES, frames: FRAMES, seconds: animation.duration || 1 };
  }
  return { clips, pieces: pieces.map(({ geometry, texture, move }) => ({ geometry, texture, move })) };
}
