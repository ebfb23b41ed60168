// Pictures every species in every finish, as the client draws them: node tests/browser/contact-sheet.mjs FILE.jpg
import { test } from "node:test";
import { mod, Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { button, inBrowser, signUp } from "./browser.mjs";

const SHEET = mod(
  "sheet",
  `
local ui = gm.ui

gm.screen("sheet", { menu = { label = "Sheet" } }, function()
  local cells, rarities = { columns = 3 }, gm.rarities()
  for i, species in ipairs(gm.all_species()) do
    local rank = math.max(species.min_rarity, (i - 1) % #rarities + 1)
    local rarity, row = rarities[rank], { columns = 5 }
    for j, finish in ipairs({ "rustic", "polished", "chrome", "prismatic", "flawless" }) do
      local figure = { look = "golem." .. species.id, accent = rarity.color, rainbow = rarity.rainbow, finish = finish }
      figure.rank, figure.glow = rank, rank / 12
      row[j] = ui.figure({ figure = figure })
    end
    cells[i] = ui.column({ ui.grid(row), ui.text(species.id .. ", " .. rarity.id, { style = "muted" }) })
  end
  return ui.panel({ title = "Rustic, polished, chrome, prismatic, flawless", ui.grid(cells) })
end)`,
);

test(
  "the contact sheet",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: SHEET });
    const page = await signUp(await newPage({ viewport: { width: 1500, height: 1700 } }), server.url, "Ada");
    await button(page, "Sheet").click();
    const sheet = page.getByRole("dialog");
    await sheet.evaluate(({ style }) => Object.assign(style, { top: 0, width: "96vw", maxHeight: "none" }));
    await sheet.locator("img").first().waitFor();
    await until(async () => (await sheet.locator(".picture:not(:has(img))").count()) === 0, "every picture");
    await sheet.screenshot({ path: process.argv[2] });
  }),
);
