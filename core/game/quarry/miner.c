#include "game/quarry/miner.h"

#include "game/quarry/settings.h"

const Table QUARRY_MINERS = {"quarry_miner", 1};

Status miner_load(Call *call, const char *player, Miner *miner)
{
    Value row;
    TRY(tx_get(call->tx, &QUARRY_MINERS, player, &row));
    *miner = (Miner){.progress.rocks = value_int(row, "rocks"),
                     .has_visited = value_bool(row, "has_visited"),
                     .protected_until_ms = value_int(row, "protected_until_ms"),
                     .locked_until_ms = value_int(row, "locked_until_ms")};
    for (Upgrade upgrade = 0; upgrade < UPGRADES; upgrade++)
        miner->progress.bought[upgrade] = value_int(row, UPGRADE_IDS[upgrade]);
    return OK;
}

Status miner_save(Call *call, const char *player, const Miner *miner)
{
    Value row = V_MAP({"rocks", v_int(miner->progress.rocks)}, {"has_visited", v_bool(miner->has_visited)},
                      {"protected_until_ms", v_int(miner->protected_until_ms)},
                      {"locked_until_ms", v_int(miner->locked_until_ms)});
    for (Upgrade upgrade = 0; upgrade < UPGRADES; upgrade++)
        value_add(call->arena, &row, UPGRADE_IDS[upgrade], v_int(miner->progress.bought[upgrade]));
    return tx_put(call->tx, &QUARRY_MINERS, player, row);
}

int64_t miner_safe_until_ms(const Miner *miner)
{
    return MAX(miner->protected_until_ms, miner->locked_until_ms);
}

int64_t miner_lock_ready_ms(const Version *version, const Miner *miner)
{
    return miner->locked_until_ms + value_as_int(quarry_theft_setting(version, "lock_rest"));
}
