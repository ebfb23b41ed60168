// HTTP and WebSocket by hand, for what no library would send.
import { once } from "node:events";
import net from "node:net";
import { until } from "./until.mjs";

export const UPGRADE = {
  Upgrade: "websocket",
  Connection: "keep-alive, Upgrade",
  "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
  "Sec-WebSocket-Version": "13",
};

/** Sends a GET, with `after` in the same packet, and waits for the head of the answer. */
export async function rawGet(server, target, headers = {}, after = Buffer.alloc(0)) {
  const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
  let received = Buffer.alloc(0);
  socket.on("data", (bytes) => (received = Buffer.concat([received, bytes])));
  await once(socket, "connect");
  const lines = Object.entries({ Host: `127.0.0.1:${server.port}`, ...headers }).map((header) => header.join(": "));
  socket.write(Buffer.concat([Buffer.from([`GET ${target} HTTP/1.1`, ...lines, "", ""].join("\r\n")), after]));
  await until(() => received.includes("\r\n\r\n"), "an answer");
  return { socket, status: Number(received.subarray(9, 12)), received: () => received };
}

/** A frame of under 64 KiB, masked with zeros. */
export function frame(first, payload) {
  const bytes = Buffer.from(payload);
  const length = bytes.length < 126 ? [0x80 | bytes.length] : [0x80 | 126, bytes.length >> 8, bytes.length & 0xff];
  return Buffer.concat([Buffer.from([first, ...length, 0, 0, 0, 0]), bytes]);
}
