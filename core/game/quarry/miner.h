/* What the quarry stores about each player. */
#pragma once

#include "game/quarry/progress.h"
#include "kernel/host.h"

extern const Table QUARRY_MINERS;

typedef struct Miner {
    Progress progress;
    bool has_visited;
    int64_t protected_until_ms, locked_until_ms;
} Miner;

Status miner_load(Call *call, const char *player, Miner *miner);
Status miner_save(Call *call, const char *player, const Miner *miner);
/* Nothing can be stolen from them before this. */
int64_t miner_safe_until_ms(const Miner *miner);
/* They may lock their base from then on. */
int64_t miner_lock_ready_ms(const Version *version, const Miner *miner);
