import { test } from "node:test";
import { mapping, PACK } from "../support/gltf.mjs";
import { Server } from "../support/server.mjs";
import { until } from "../support/until.mjs";
import { foundColony, inBrowser, signUp } from "./browser.mjs";
import { magentaShare } from "./world.mjs";

const MILL = '["building.mill"] = { file = "my pack/gem.gltf", spin = { { node = "gem", y = 30 } } }';
const player = (pose) => `["person.player"] = { file = "gem.glb", animations = { idle = "${pose}" } }`;

test(
  "an admin's models stand in for a building and a person, and a broken one gives way with a message",
  inBrowser(async (t, newPage) => {
    const server = await Server.start(t, { files: { ...PACK, ...mapping(MILL) } });
    const page = await signUp(await newPage({ pixels: true }), server.url, "Ada");
    await server.admin("role.grant", { player: "Ada", role: "admin" });
    await foundColony(page, "Oakvale");
    const isDrawn = (what) => until(async () => (await magentaShare(page)) > 0.005, what);
    const isGone = (what) => until(async () => (await magentaShare(page)) < 0.0002, what);
    async function reload(files) {
      server.write(files);
      await server.admin("reload");
    }

    await isDrawn("the Mill's model");
    await reload(mapping(player("tiny")));
    await isGone("the tiny pose");
    await reload(mapping(player("huge")));
    await isDrawn("the huge pose");

    // Only a browser can tell that this is no picture.
    const message = page.getByText(
      "A model is broken, so the built-in one is drawn. building.mill: cannot read paint.png",
    );
    await Promise.all([message.waitFor(), reload({ ...mapping(MILL), "config/models/my pack/paint.png": "not one" })]);
    await isGone("the built-in looks");
  }),
);
