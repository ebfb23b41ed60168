// A mod's place, played with nothing but what the client makes of its tiles, actors and verbs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, inBrowser, sees, signUp } from "./browser.mjs";
import { hold, placeOf } from "./world.mjs";

const WITHOUT_COLONY = { "server.systems_off": ["colony", "quarry"] };

const CELLAR = mod(
  "cellar",
  `local cellar = gm.place("cellar", {
    map = { "#########",
            "#S.#....#",
            "#..#....#",
            "#.......#",
            "#########" },
    tiles = { ["#"] = { solid = true }, ["."] = {}, S = { spawn = true } },
    health = 20,
    on_open = function(room) room:spawn("cellar.rat", { x = 4.5, y = 1.5 }) end,
  })
  gm.actor("cellar.rat", { name = "Rat", health = 3, on_died = function(_, by) by:toast("Slain") end })
  gm.verb("cellar.strike", { on = "cellar.rat", label = "Strike", reach = 3, cooldown = "200ms", repeats = true },
    function(player, rat)
      player:hurt(2, rat)
      rat:hurt(1, player)
    end)
  gm.verb("cellar.dig", { place = "cellar", label = "Dig", key = "Space" }, function(player)
    player:room():set_tile(3, 1, ".")
    player:toast("Dug")
  end)
  gm.command("cellar.enter", {}, function(player) player:enter(cellar:open(player.id)) end)
  gm.screen("cellar.lobby", { menu = false }, function()
    return gm.ui.button({ label = "Go down", command = "cellar.enter" })
  end)
  gm.game({ title = "The Cellar", tagline = "Mind the rat", lobby = "cellar.lobby" })`,
);

test(
  "a click walks round a wall and strikes until the rat is dead, and a reload comes back to the same spot",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: CELLAR, set: WITHOUT_COLONY });
    const page = await signUp(await newPage(), server.url, "Ada");
    await sees(page, "Mind the rat");
    assert.equal(await page.title(), "The Cellar");
    await button(page, "Go down").click();
    await sees(page, "20 / 20");

    await hold(page, "KeyD");
    await hold(page, "KeyD");
    const stopped = await placeOf(page, "Ada");
    assert.ok(stopped.x > 2.6 && stopped.x <= 2.8, `the wall stops her at ${stopped.x}`);
    assert.ok(await page.locator(".prompt").isHidden(), "the rat is in reach, but behind the wall");

    const name = await page.locator(".actor-tag").boundingBox();
    await page.mouse.click(name.x + name.width / 2, name.y + name.height + 12);
    await sees(page, "Slain");
    await sees(page, "14 / 20");
    await page.locator(".actor-tag").waitFor({ state: "detached" });
    const struckFrom = await placeOf(page, "Ada");
    assert.ok(struckFrom.y > 2.9 || struckFrom.x > 4, "she went round");

    await page.reload();
    await sees(page, "14 / 20");
    const back = await placeOf(page, "Ada");
    assert.ok(Math.hypot(back.x - struckFrom.x, back.y - struckFrom.y) < 0.3);

    await button(page, "Leave").click();
    await button(page, "Go down").waitFor();
  }),
);

test(
  "a verb's own key opens a wall, and the player walks through",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: CELLAR, set: WITHOUT_COLONY });
    const page = await signUp(await newPage(), server.url, "Ada");
    await button(page, "Go down").click();
    await page.getByRole("button", { name: "Dig" }).waitFor();
    await page.keyboard.press("Space");
    await sees(page, "Dug");
    await until(async () => {
      await hold(page, "KeyD", 300);
      return (await placeOf(page, "Ada")).x > 4;
    }, "Ada beyond the wall");
    await sees(page.locator(".prompt"), "Strike");
  }),
);

test(
  "a player whom the server moves away from what they clicked stays there",
  inBrowser(async (t, newPage) => {
    const files = mod(
      "vault",
      `local vault = gm.place("vault", {
        map = { "S.......", "........" },
        tiles = { ["."] = {}, S = { spawn = true } },
        on_open = function(room) room:spawn("vault.trap", { x = 1.5, y = 0.5 }) end,
      })
      gm.actor("vault.trap", { name = "Trap" })
      gm.verb("vault.pry", { on = "vault.trap", label = "Pry", cooldown = "200ms", repeats = true }, function(player)
        player:move_to(7.5, 1.5)
      end)
      gm.command("vault.enter", {}, function(player) player:enter(vault:open(player.id)) end)
      gm.screen("vault.lobby", { menu = false }, function()
        return gm.ui.button({ label = "Go in", command = "vault.enter" })
      end)
      gm.game({ title = "The Vault", lobby = "vault.lobby" })`,
    );
    const server = await Server.start(t, { files, set: WITHOUT_COLONY });
    const page = await signUp(await newPage(), server.url, "Ada");
    await button(page, "Go in").click();
    await sees(page.locator(".prompt"), "Pry");
    const name = await page.locator(".actor-tag").boundingBox();
    await page.mouse.click(name.x + name.width / 2, name.y + name.height + 12);
    await until(async () => (await placeOf(page, "Ada")).x > 5, "the trap");
    for (let look = 0; look < 8; look++) assert.deepEqual(await placeOf(page, "Ada"), { x: 7.5, y: 1.5 });
  }),
);
