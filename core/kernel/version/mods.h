/* Finds the mods in a version's sources and loads each into a Lua state of its own, after those that it needs. */
#pragma once

#include "base/rate.h"
#include "kernel/version/datafile.h"

typedef enum ModState { MOD_FOUND, MOD_LOADING, MOD_RUNNING, MOD_SKIPPED, MOD_BROKEN } ModState;

/* What a mod has used in one transaction, undone or not. Each has its own, so none can use up another's. */
typedef struct Tally {
    uint64_t turn;
    bool admitted; /* to a player's request */
    int ms, events, announcements;
    Work work; /* only while a spec measures it */
    size_t pushed_bytes, written_bytes;
} Tally;

struct Mod {
    const char *name, *number;
    Version *version;
    ModState state;
    Vm *vm;
    Value manifest; /* its mod.lua, once that has been checked */
    Value uses;     /* the names in `requires` and `optional` */
    Value exports;  /* what init.lua returned */
    Bucket log_rate;
    Tally tally;
    int64_t spent_ms; /* of processor time, since it loaded */
    /* These are budgets.c's. */
    Bucket guest_time;
    char last_player[ID_SIZE];
    int64_t throttled, pauses_until_ms;
    int latest_ms, slowest_ms;
    const char *slowest;
};

void mods_load(Call *call);
/* Gives each mod whose Lua state is spoiled the one from `fresh`, which was built from the same sources and is then
 * fit only to be freed. `replaced` lists their names. If the two loads did not go alike, nothing changes and this
 * is false. */
bool mods_replace_spoiled(Arena *arena, Version *version, Version *fresh, Value *replaced);
/* For the current transaction. */
Tally *mod_tally(const Call *call, Mod *mod);
/* One of the mod's files, or null. */
Value mod_file(Arena *arena, const Mod *mod, const char *path);
