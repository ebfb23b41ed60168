/* The config and scripts that this release gives to a site. */
#pragma once

#include "kernel/host.h"

enum { SHIPPED_MAX_FILE_BYTES = 1 << 24 };

/* Gives a map from paths, such as "scripts/base/init.lua", to bytes. With an `example`, that mod is among them. If it
 * is a game of its own, which is to say that it calls gm.game, they have no other game: only the mods that every server
 * needs, and a config that switches off each system that the example does not name. */
Status shipped_files(Arena *arena, const Setup *setup, const char *example, Value *files);
