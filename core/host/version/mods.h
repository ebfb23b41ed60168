/* Finds the mods in a version's sources and loads each into a Lua state of its own, after those that it needs. */
#pragma once

#include "base/rate.h"
#include "host/version/datafile.h"

typedef enum ModState { MOD_FOUND, MOD_LOADING, MOD_RUNNING, MOD_SKIPPED, MOD_BROKEN } ModState;

struct Mod {
    const char *name, *number;
    Version *version;
    ModState state;
    Vm *vm;
    Value uses;    /* the names in `requires` and `optional` */
    Value exports; /* what init.lua returned */
    Bucket log_rate;
    /* The script time that it has had in the latest transaction to run it. */
    uint64_t turn;
    int turn_ms;
};

void mods_load(Call *call);
/* One of the mod's files, or null. */
Value mod_file(Arena *arena, const Mod *mod, const char *path);
