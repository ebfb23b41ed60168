// A glTF model made from nothing: a white octahedron, painted magenta by its texture, with two poses.
import { deflateSync } from "node:zlib";

const CORNERS = [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1];
const TRIANGLES = [0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0, 4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5];
const [FLOAT, UNSIGNED_INT] = [5126, 5125];

const bytesOf = (array) => Buffer.from(array.buffer);
const words = (...values) => bytesOf(new Uint32Array(values));

function crc(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([words(data.length).swap32(), body, words(crc(body)).swap32()]);
}

export const MAGENTA = Buffer.concat([
  Buffer.from("89504e470d0a1a0a", "hex"),
  chunk("IHDR", Buffer.concat([words(1, 1).swap32(), Buffer.from([8, 2, 0, 0, 0])])),
  chunk("IDAT", deflateSync(Buffer.from([0, 255, 0, 255]))),
  chunk("IEND", Buffer.alloc(0)),
]);

const DATA = [
  [new Float32Array(CORNERS), "VEC3", { min: [-1, -1, -1], max: [1, 1, 1] }],
  [new Uint32Array(TRIANGLES), "SCALAR"],
  [new Float32Array(12), "VEC2"],
  [new Float32Array([0, 1]), "SCALAR", { min: [0], max: [1] }],
  [new Float32Array(6).fill(3), "VEC3"],
  [new Float32Array(6).fill(0.01), "VEC3"],
];
export const BUFFER = Buffer.concat(DATA.map(([array]) => bytesOf(array)));

const pose = (name, output) => ({
  name,
  samplers: [{ input: 3, output }],
  channels: [{ sampler: 0, target: { node: 0, path: "scale" } }],
});

/** Its files are "gem data.bin" and "paint.png". Its animations are "huge" and "tiny". */
export function gem(changes) {
  let end = 0;
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "gem", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 2 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "paint.png" }],
    buffers: [{ uri: "gem%20data.bin", byteLength: BUFFER.length }],
    bufferViews: DATA.map(([{ byteLength }]) => ({
      buffer: 0,
      byteLength,
      byteOffset: (end += byteLength) - byteLength,
    })),
    accessors: DATA.map(([array, type, bounds], bufferView) => {
      const componentType = array instanceof Float32Array ? FLOAT : UNSIGNED_INT;
      return { bufferView, type, componentType, count: array.length / (Number(type[3]) || 1), ...bounds };
    }),
    animations: [pose("huge", 4), pose("tiny", 5)],
    ...changes,
  };
}

/** The same as one .glb, with its texture inside. */
export function binaryGem() {
  const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
  const data = padded(Buffer.concat([BUFFER, MAGENTA]), 0);
  const model = gem({
    buffers: [{ byteLength: data.length }],
    images: [{ bufferView: DATA.length, mimeType: "image/png" }],
  });
  model.bufferViews.push({ buffer: 0, byteOffset: BUFFER.length, byteLength: MAGENTA.length });
  const json = padded(Buffer.from(JSON.stringify(model)), " ");
  const chunks = Buffer.concat([
    words(json.length),
    Buffer.from("JSON"),
    json,
    words(data.length),
    Buffer.from("BIN\0"),
    data,
  ]);
  return Buffer.concat([Buffer.from("glTF"), words(2, 12 + chunks.length), chunks]);
}

/** For a Server's `files`. */
export const PACK = {
  "config/models/my pack/gem.gltf": JSON.stringify(gem()),
  "config/models/my pack/gem data.bin": BUFFER,
  "config/models/my pack/paint.png": MAGENTA,
  "config/models/gem.glb": binaryGem(),
};

export const mapping = (...lines) => ({ "config/models.lua": `return {\n${lines.join(",\n")}\n}` });
