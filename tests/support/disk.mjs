// Loads faulty_disk.c into a server.
import path from "node:path";
import { BUILD } from "./server.mjs";

export const FAULTY_DISK = {
  LD_PRELOAD: path.join(BUILD, "libfaulty-disk.so"),
  ASAN_OPTIONS: "verify_asan_link_order=0",
};
