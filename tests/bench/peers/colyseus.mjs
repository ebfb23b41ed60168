// Colyseus with its default transport: a room for each colony, whose state is a schema that it patches.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BROADCAST_MS, TICK_MS, Town, walk } from "./town.mjs";

const Avatar = schema({ x: t.float32(), y: t.float32() }, "Avatar");
const Colonist = schema({ x: t.uint8(), y: t.uint8(), from: t.uint32(), to: t.uint32() }, "Colonist");
const State = schema({ food: t.uint32(), avatars: t.map(Avatar), colonists: t.array(Colonist) }, "State");

class Colony extends Room {
  state = new State();
  patchRate = BROADCAST_MS;

  onCreate() {
    const town = new Town();
    town.due.forEach(() => this.state.colonists.push(new Colonist()));
    this.setTimestep(() => {
      town.step((index, trip) => this.state.colonists[index].assign(trip));
      this.state.food = town.food;
    }, TICK_MS);
    this.onMessage("move", (client, to) => walk(this.state.avatars.get(client.sessionId), client.userData, to));
    this.onMessage("ask", (client) => client.send("answer", Date.now()));
  }

  onJoin(client) {
    client.userData = {};
    this.state.avatars.set(client.sessionId, new Avatar().assign({ x: 32, y: 34 }));
  }

  onLeave(client) {
    this.state.avatars.delete(client.sessionId);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("colony", Colony).filterBy(["colony"]);
await server.listen(0, "127.0.0.1");
console.log(String(transport.server.address().port));
