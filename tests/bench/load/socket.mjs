// A connection that reads only what a benchmark asks for.
import fs from "node:fs";

export const plan = JSON.parse(fs.readFileSync(process.argv[2]));

/** `hear` gets the text of every message but replies. `call` gives the result, and throws for a refusal. */
export async function connect(url, token, hear = () => {}) {
  const options = { headers: { authorization: `Bearer ${token}` }, tls: plan.authority && { ca: plan.authority } };
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, options);
  const waiting = new Map();
  let nextId = 1;
  socket.onmessage = ({ data }) => {
    if (!data.startsWith('{"id"') && !data.startsWith('{"event":"outcome"')) return hear(data);
    // A long result is a map, which is not worth this side's time to read.
    const message = data.length > 10_000 ? { id: Number(/"id":(\d+)/.exec(data)[1]), ok: true } : JSON.parse(data);
    const { id, ok, result, error } = message.data ?? message;
    if (error?.code === "pending") return;
    waiting.get(id)[ok ? "resolve" : "reject"](ok ? result : new Error(error.message, { cause: error.code }));
    waiting.delete(id);
  };
  await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
  const call = (op, args) =>
    new Promise((resolve, reject) => {
      waiting.set(nextId, { resolve, reject });
      socket.send(JSON.stringify({ id: nextId++, op, args }));
    });
  return { socket, call };
}

/** Maps a list, that many at a time. */
export async function inLanes(list, lanes, act) {
  const results = [];
  let next = 0;
  const lane = async () => {
    for (let i = next++; i < list.length; i = next++) results[i] = await act(list[i], i);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return results;
}

export function finish(figures) {
  console.log(JSON.stringify(figures));
  process.exit(0);
}
