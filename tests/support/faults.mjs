// Environments that load faulty_disk.c or faulty_clock.c into a server.
import path from "node:path";
import { BUILD } from "./server.mjs";

const preloading = (part) => ({
  LD_PRELOAD: path.join(BUILD, `libfaulty-${part}.so`),
  ASAN_OPTIONS: "verify_asan_link_order=0",
});

export const FAULTY_DISK = preloading("disk");
export const FAULTY_CLOCK = preloading("clock");

/** For a server with the faulty clock. */
export const setClockAhead = (server, hours) => server.write({ "clock-ahead": "h".repeat(hours) });
