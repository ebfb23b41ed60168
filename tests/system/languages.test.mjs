// Nothing that the game ships falls back to English for a player who reads Portuguese.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, Server } from "../support/server.mjs";

const LIST_KEYS = `
local function walk(texts, prefix)
  for key, text in pairs(texts) do
    if type(text) == "table" and not text.other then walk(text, prefix .. key .. ".") else print(prefix .. key) end
  end
end
walk(dofile(io.read()), "")`;

function keysOf(mod, locale) {
  const input = path.join(ROOT, "scripts", mod, "locales", `${locale}.lua`);
  return execFileSync("lua5.4", ["-e", LIST_KEYS], { input, encoding: "utf8" }).split("\n");
}

const hasTexts = (mod) => fs.existsSync(path.join(ROOT, "scripts", mod, "locales"));
const MODS = fs.readdirSync(path.join(ROOT, "scripts")).filter(hasTexts);

test("each mod has every text in Portuguese", () => {
  for (const mod of MODS) {
    const translated = keysOf(mod, "pt-BR");
    assert.deepEqual(
      keysOf(mod, "en").filter((key) => !translated.includes(key)),
      [],
      mod,
    );
  }
});

test("whatever the catalog names has a Portuguese name", async (t) => {
  const server = await Server.start(t);
  const ada = await server.player("Ada");
  await server.admin("role.grant", { player: "Ada", role: "admin" });
  const english = await ada.call("catalog.show");
  await ada.call("player.set_locale", { locale: "pt-BR" });
  const portuguese = await ada.call("catalog.show");
  const wordsOf = ({ items, colony, golems, screens, props, chat_commands }) =>
    [
      items,
      colony.buildings,
      colony.nodes,
      colony.quirks,
      colony.caravans,
      golems.rarities,
      props,
      screens.map(({ menu }) => menu ?? {}),
    ]
      .flatMap((group) =>
        Object.values(group).flatMap((each) =>
          ["name", "about", "label", "says_up", "says_down"].map((field) => each[field]),
        ),
      )
      .concat(chat_commands.map(({ doc }) => doc));
  const theirs = wordsOf(portuguese);
  const alike = wordsOf(english).filter((words, index) => words && words === theirs[index]);
  assert.deepEqual(alike.sort(), ["Celestial", "Dex", "Golem", "Primordial"]);
});
