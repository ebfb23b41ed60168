// Writes zips byte by byte, so that a test can have ones that no tool would make.
import { deflateRawSync, gzipSync } from "node:zlib";

function packed(...fields) {
  return Buffer.concat(
    fields.map(([bytes, number]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(number, 0, bytes);
      return field;
    }),
  );
}

/** A gzip ends with the same checksum, and then the size. */
const crcOf = (bytes) => gzipSync(bytes, { level: 1 }).subarray(-8).readUInt32LE();

/** `files` maps each path to its content, or to `{ content, mode, claimedSize }`. A path that ends in / is a folder. */
export function zipOf(files) {
  const [entries, listing] = [[], []];
  let offset = 0;
  for (const [path, file] of Object.entries(files)) {
    const { content = file, mode = path.endsWith("/") ? 0o40755 : 0o100644, claimedSize } = file;
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const deflated = deflateRawSync(bytes, { level: 1 });
    const [version, utf8, deflate, time] = [
      [2, 20],
      [2, 0x800],
      [2, 8],
      [4, 0x210000],
    ];
    const sizes = [
      [4, deflated.length],
      [4, claimedSize ?? bytes.length],
      [2, name.length],
      [2, 0],
    ];
    const common = packed(version, utf8, deflate, time, [4, crcOf(bytes)], ...sizes);
    entries.push(Buffer.concat([packed([4, 0x04034b50]), common, name, deflated]));
    listing.push(packed([4, 0x02014b50], [2, 0x314]), common, packed([6, 0], [2, 0], [2, mode], [4, offset]), name);
    offset += entries.at(-1).length;
  }
  const [list, count] = [Buffer.concat(listing), [2, entries.length]];
  return Buffer.concat([
    ...entries,
    list,
    packed([4, 0x06054b50], [4, 0], count, count, [4, list.length], [4, offset], [2, 0]),
  ]);
}
