// Plain Bun WebSockets with its own publish and subscribe, speaking Gristmill's messages.
import { BROADCAST_MS, TICK_MS, Town, walk } from "./town.mjs";

const rooms = new Map();
const hundredths = (value) => Math.round(value * 100) / 100;

function join(socket, name) {
  if (!rooms.has(name)) rooms.set(name, { town: new Town(), moved: new Set() });
  socket.data.room = rooms.get(name);
  socket.subscribe(name);
  socket.send(JSON.stringify({ event: "avatar.placed", data: { x: 32, y: 34, epoch: 1 } }));
}

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch(request, server) {
    const id = request.headers.get("authorization").slice(7, 39);
    server.upgrade(request, { data: { avatar: { id, x: 32, y: 34 }, pace: {} } });
  },
  websocket: {
    open: (socket) => socket.send(JSON.stringify({ event: "hello", data: { player: { id: socket.data.avatar.id } } })),
    message(socket, text) {
      const { id, op, args } = JSON.parse(text);
      const { avatar, pace, room } = socket.data;
      if (op === "colony.enter") join(socket, args.colony);
      if (op === "colony.move") {
        walk(avatar, pace, args);
        room.moved.add(avatar);
      }
      if (id) socket.send(JSON.stringify({ id, ok: true, result: { now_ms: Date.now() } }));
    },
  },
});

setInterval(() => {
  for (const [name, { moved }] of rooms) {
    const avatars = [...moved].map((avatar) => ({ ...avatar, x: hundredths(avatar.x), y: hundredths(avatar.y) }));
    if (moved.size > 0) server.publish(name, JSON.stringify({ event: "avatars", data: { avatars } }));
    moved.clear();
  }
}, BROADCAST_MS);

setInterval(() => {
  for (const [name, { town }] of rooms) {
    const colonists = [];
    town.step((id, work) => colonists.push({ id, work }));
    const data = { tick: town.tick, stock: { food: town.food }, colonists };
    if (colonists.length > 0) server.publish(name, JSON.stringify({ event: "colony.changed", data }));
  }
}, TICK_MS);

console.log(server.port);
