// The browser client's budgets: its first load, its draw calls in a full town, and what 10 trips leave on the GPU.
import { gzipSync } from "node:zlib";
import { inBrowser, presetSettings } from "../browser/browser.mjs";
import { BUDGET, drawCalls, objectsAfterTrips, visitFullTown } from "../browser/gpu.mjs";
import { Server } from "../support/server.mjs";
import { scoped } from "./harness.mjs";

const TRIPS = 10;
const FRAMES = 40;

function report(what, value, isWithin) {
  console.log(`${what}: ${value}${isWithin ? "" : "  OVER BUDGET"}`);
  if (!isWithin) process.exitCode = 1;
}

/** Gives a function that sums what has come so far: files gzipped, and the socket's messages as they are. */
function weighLoad(page) {
  const [files, socket] = [[], []];
  page.on("response", (response) => response.url().startsWith("http") && files.push(response.body()));
  page.on("websocket", (link) => link.on("framereceived", ({ payload }) => socket.push(Buffer.byteLength(payload))));
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  return async () => ({
    files: sum((await Promise.all(files)).map((body) => gzipSync(body).length)),
    socket: sum(socket),
  });
}

async function measure(t, newPage) {
  const server = await Server.start(t, { set: { "colony.goblins.grunt.health": 200 } });
  const page = await newPage({ pixels: true, viewport: { width: 960, height: 540 }, reducedMotion: "no-preference" });
  await presetSettings(page, { graphics: "low" });
  const weigh = weighLoad(page);
  const { town, bram } = await visitFullTown(server, page);
  const { files, socket } = await weigh();
  const kilobytes = (bytes) => `${Math.round(bytes / 1000)} kB`;
  report(
    "First load",
    `${kilobytes(files)} of files gzipped, ${kilobytes(socket)} by socket`,
    files + socket < BUDGET.firstLoadBytes,
  );

  async function reportCalls(what) {
    const calls = await drawCalls(page, FRAMES);
    report(`Draw calls, ${what}`, calls, calls < BUDGET.drawCalls);
  }
  await reportCalls(`${town.colonists.length} colonists and 8 players`);
  for (let step = 0; step < 2; step++) await page.keyboard.press("-");
  await reportCalls("zoomed out");
  await bram.call("colony.call_raid");
  await server.admin("clock.advance", { seconds: 40 });
  await bram.event("colony.changed", ({ battle }) => battle);
  await reportCalls("zoomed out in a raid");

  // Without a graphics card, the trips' time goes on pixels. This is the least size that has the desktop's headings.
  await page.setViewportSize({ width: 720, height: 480 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (let step = 0; step < 2; step++) await page.keyboard.press("+");
  const before = await objectsAfterTrips(page, town.colony, 3);
  const after = await objectsAfterTrips(page, town.colony, TRIPS);
  for (const kind of Object.keys(after))
    report(
      `${kind} objects, before and after ${TRIPS} trips`,
      `${before[kind]}, ${after[kind]}`,
      after[kind] <= before[kind],
    );
}

await scoped((t) => inBrowser(measure)({ ...t, diagnostic: console.error }));
