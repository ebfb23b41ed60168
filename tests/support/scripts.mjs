// Small mods for tests.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { BUILD, mod } from "./server.mjs";

export const IS_LUAJIT = execFileSync(path.join(BUILD, "gristmill"), ["--version"], { encoding: "utf8" }).includes(
  "LuaJIT",
);

/**
 * The mod `t`, with the command `t.NAME` for each body, which sees `player` and `store`. Each is on one line of its
 * own, which `placeOf(NAME)` gives as "file:line".
 */
export function commands(bodies, top = "") {
  const head = `local store = gm.store("s") ${top.replaceAll("\n", " ")}`;
  const lines = Object.entries(bodies).map(
    ([name, body]) => `gm.command("t.${name}", function(player) ${body.replaceAll("\n", " ")} end)`,
  );
  return {
    files: mod("t", [head, ...lines].join("\n")),
    placeOf: (name) => `scripts/t/init.lua:${Object.keys(bodies).indexOf(name) + 3}`,
  };
}

/** Every `text` in a tree of widgets. */
export function textsOf(view) {
  return [...(view.text === undefined ? [] : [view.text]), ...(view.children ?? []).flatMap(textsOf)];
}
