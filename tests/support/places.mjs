// A mod with a place in it, and a client's picture of the actors there.
import { mod, Server } from "./server.mjs";
import { until } from "./until.mjs";

export const CELLAR = ["#########", "#S..#...#", "#...#...#", "#......X#", "#########"];

const quoted = (rows) => `{ ${rows.map((row) => JSON.stringify(row)).join(", ")} }`;

/**
 * The mod `t`: the place `cellar`, the command `t.enter`, and `t.NAME` for each of `commands`, whose body sees `player`,
 * `room` and `args` (`id`, `x` and `y`). `heard(text)` tells everyone in the room.
 */
export function cellar({ map = CELLAR, options = "", top = "", commands = {} } = {}) {
  const defined = Object.entries(commands).map(
    ([name, body]) => `gm.command("t.${name}", ARGS, function(player, args) local room = player:room() ${body} end)`,
  );
  return mod(
    "t",
    `local function heard(room, text) for _, player in ipairs(room:players()) do player:toast(text) end end
     local any = { optional = true }
     local ARGS = { id = gm.text(nil, any), x = gm.number(nil, nil, any), y = gm.number(nil, nil, any) }
     local cellar = gm.place("cellar", { map = ${typeof map === "string" ? `"${map}"` : quoted(map)}, speed = 30, ${options}
       tiles = { ["#"] = { solid = true }, ["~"] = { low = true }, ["."] = {}, S = { spawn = true }, X = { zone = "exit" } } })
     ${top}
     gm.command("t.enter", ARGS, function(player, args)
       local room = cellar:open(args.id)
       player:enter(room)
       return { room = room.id }
     end)
     ${defined.join("\n")}`,
  );
}

/** A server with that mod, and Ada in the room "one". */
export async function enterCellar(t, definition, options = {}) {
  const server = await Server.start(t, { ...options, files: { ...cellar(definition), ...options.files } });
  const ada = await server.player("Ada");
  const view = new View(ada);
  await ada.call("t.enter", { id: "one" });
  return { server, ada, view };
}

/** Waits for `heard(text)`. */
export const hears = (player, text) => player.event("toast", (toast) => toast.text === text);

/** Follows the `actors` events, as a client does. */
export class View {
  actors = new Map();
  died = [];
  bytes = 0;

  constructor(player) {
    player.socket.on("message", (text) => {
      const { event, data } = JSON.parse(text);
      if (event !== "actors") return;
      this.bytes += text.length;
      if (data.reset) this.actors.clear();
      this.died.push(...(data.died ?? []).map((n) => this.actors.get(n)?.id));
      for (const n of [...(data.gone ?? []), ...(data.died ?? [])]) this.actors.delete(n);
      for (const actor of data.set ?? [])
        this.actors.set(actor.n, { ...actor, legs: [actor.to?.slice(0, 2) ?? [actor.x, actor.y]] });
      for (let at = 0, moves = data.moves ?? []; at < moves.length; at += 4)
        this.actors.get(moves[at])?.legs.push([moves[at + 1] / 100, moves[at + 2] / 100]);
    });
  }

  find(id) {
    return [...this.actors.values()].find((actor) => actor.id === id);
  }

  sees(id, matches = () => true) {
    return until(() => (this.find(id) && matches(this.find(id)) ? this.find(id) : undefined), `the actor ${id}`);
  }

  loses(id) {
    return until(() => !this.find(id), `the actor ${id} to go`);
  }
}
