/* Finds the mods in a version's sources and loads each into a Lua state of its own, after those that it needs. */
#pragma once

#include "base/rate.h"
#include "kernel/version/datafile.h"

typedef enum ModState { MOD_FOUND, MOD_LOADING, MOD_RUNNING, MOD_SKIPPED, MOD_BROKEN } ModState;

/* What a mod has used in one transaction, undone or not. Each has its own, so none can use up another's. */
typedef struct Tally {
    uint64_t turn;
    int ms, events, announcements;
    size_t pushed_bytes, written_bytes;
} Tally;

struct Mod {
    const char *name, *number;
    Version *version;
    ModState state;
    Vm *vm;
    Value uses;    /* the names in `requires` and `optional` */
    Value exports; /* what init.lua returned */
    Bucket log_rate;
    Tally tally;
    int64_t spent_ms; /* of processor time, since it loaded */
};

void mods_load(Call *call);
/* For the current transaction. */
Tally *mod_tally(const Call *call, Mod *mod);
/* One of the mod's files, or null. */
Value mod_file(Arena *arena, const Mod *mod, const char *path);
