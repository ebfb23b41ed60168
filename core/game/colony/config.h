/* config/colony.lua: its schema, and what the simulation and the client are told of it. */
#pragma once

#include "host/host.h"

extern const Schema COLONY_CONFIG;

/* The system's `configure` and `catalog`. */
Status colony_configure(Call *call);
Status colony_catalog(Call *call);

Value colony_config(const Version *version);
/* `{rules, stamp}`, where the stamp is a hash of the rules. */
Value colony_rules(const Version *version);
/* The input that founds a colony. */
Value colony_founding(Arena *arena, const Version *version, int64_t seed);
