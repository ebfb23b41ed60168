// Environments that load faulty_disk.c or faulty_clock.c into a server.
import fs from "node:fs";
import path from "node:path";
import { BUILD } from "./server.mjs";

const preloading = (part) => ({
  LD_PRELOAD: path.join(BUILD, `libfaulty-${part}.so`),
  ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
});

export const FAULTY_DISK = preloading("disk");
export const FAULTY_CLOCK = preloading("clock");

function setSeconds(server, name, seconds) {
  fs.appendFileSync(server.path(name), "");
  fs.truncateSync(server.path(name), seconds);
}

/** For a server with the faulty clock: sets its system clock that far from the right time. */
export function setClockAhead(server, hours) {
  setSeconds(server, "clock-ahead", Math.max(hours, 0) * 3600);
  setSeconds(server, "clock-behind", Math.max(-hours, 0) * 3600);
}

/** For a server with the faulty clock, running or not: real time passes, and no connection times out. */
export function passTime(server, seconds) {
  const slept = fs.statSync(server.path("clock-slept"), { throwIfNoEntry: false })?.size ?? 0;
  setSeconds(server, "clock-slept", slept + seconds);
}

/** For a stopped server with the faulty disk: from its next start, cutPower knows what has been synced. */
export const watchSyncs = (server) => fs.copyFileSync(server.path("data/data.mdb"), server.path("platter"));

/** Kills it, and leaves its store with only what the disk had taken. */
export async function cutPower(server) {
  await server.kill();
  fs.copyFileSync(server.path("platter"), server.path("data/data.mdb"));
}
