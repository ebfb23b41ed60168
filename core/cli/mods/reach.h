/* What a mod can touch, for an admin who is about to trust it. What it defines is exact. What it calls is found by
 * reading its source, so a mod that builds a name as it runs can hide that. */
#pragma once

#include "base/text.h"
#include "kernel/version/mods.h"

/* A map of lists of texts: `http_hosts`, `admin`, `mints`, `takes`, `hooks` and `overrides`. */
Value reach_of(Arena *arena, const Mod *mod);
void reach_describe(Buffer *out, const Version *version, Value reach);
