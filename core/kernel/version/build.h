/* Builds a version. This touches neither the host nor the disk, so it can run on any thread. */
#pragma once

#include "kernel/version/version.h"

/* Copies `sources`. The result is fit to run only if it has no `problems`. `systems_off` is the running server's
 * list, since that cannot change without a restart, or null to take it from the config. */
Version *version_build(const Setup *setup, Sources sources, Value systems_off);
/* The same from the files on disk, but with `scripts` in place of the mods there unless that is null. */
Version *version_read(const Setup *setup, Value scripts, Value systems_off);
/* The mods of `old` under the config on disk. */
Version *version_read_config(const Version *old);
