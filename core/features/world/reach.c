#include "features/world/reach.h"

#include "features/world/undo.h"

/* What rounding on the way can add to a distance. */
static const double REACH_TOLERANCE = 0.1;

enum {
    /* A message may overtake the pace by this much, since the one before may have been late. The next then waits the
     * longer, so nobody gains by it. */
    MAX_JITTER_MS = 100,
    /* A longer cooldown is stored, so that it outlasts a restart. */
    STORED_FROM_MS = 10000,
};

static const Table COOLDOWNS = {.name = "cooldown", .version = 1}; /* player/name → when it is fully rested */

Status reach_require(Call *call, const Avatar *avatar, double distance, double reach)
{
    if (reach == 0)
        reach = avatar->room->kind->reach(call->version, avatar->room);
    return distance > reach + REACH_TOLERANCE ? refuse(call, "too_far", "That is too far away.") : OK;
}

Status avatar_reach(Call *call, const Avatar *avatar, int64_t x, int64_t y, int64_t width, int64_t height)
{
    return reach_require(call, avatar, distance_to_tiles(avatar_place(call->host, avatar), x, y, width, height), 0);
}

/* The system's state is a Map with the same keys and values as the table, least recently used first. */
static int64_t *short_cooldown(Host *host, const char *key)
{
    Map *cooldowns = host_state(host, &COOLDOWNS_SYSTEM);
    if (!map_touch(cooldowns, key))
        map_put(cooldowns, key, NEW(int64_t));
    return map_get(cooldowns, key);
}

static void forget_rested(Call *call)
{
    Map *cooldowns = host_state(call->host, &COOLDOWNS_SYSTEM);
    for (const int64_t *rested_ms; (rested_ms = map_first(cooldowns)) && *rested_ms < call->now_ms;)
        free(map_remove(cooldowns, cooldowns->oldest->key));
}

static Status take_turn(Call *call, int64_t *rested_ms, int64_t every_ms, int64_t burst)
{
    /* Only a reload that has shortened it can leave it this far ahead. */
    if (*rested_ms > call->now_ms + every_ms * burst + MAX_JITTER_MS)
        *rested_ms = 0;
    if (call->now_ms < *rested_ms - (burst - 1) * every_ms - MIN(every_ms / 5, MAX_JITTER_MS))
        return refuse(call, "too_soon", "Catch your breath first.");
    *rested_ms = MAX(*rested_ms, call->now_ms) + every_ms;
    return OK;
}

Status cooldown_take(Call *call, const char *name, int64_t every_ms, int64_t burst)
{
    const char *key = KEY(call->tx, "%s/%s", call->player, name);
    if (every_ms >= STORED_FROM_MS) {
        Value stored;
        TRY(tx_get(call->tx, &COOLDOWNS, key, &stored));
        int64_t rested_ms = value_as_int(stored);
        TRY(take_turn(call, &rested_ms, every_ms, burst));
        return tx_put(call->tx, &COOLDOWNS, key, v_int(rested_ms));
    }
    if (!every_ms)
        return OK;
    int64_t *rested_ms = short_cooldown(call->host, key);
    UNDO_KEEP(call, *rested_ms);
    call_on_commit(call, forget_rested, NO_CALL_DATA);
    return take_turn(call, rested_ms, every_ms, burst);
}

static Status forget_player(Call *call)
{
    Scan scan = {.table = &COOLDOWNS, .prefix = KEY(call->tx, "%s/", call->player)};
    while (scan_next(call->tx, &scan))
        TRY(tx_delete(call->tx, &COOLDOWNS, scan.key));
    return scan.status;
}

static void stop(Host *host)
{
    map_free(host_state(host, &COOLDOWNS_SYSTEM), free);
}

const System COOLDOWNS_SYSTEM = {
    .name = "cooldowns",
    .tables = TABLES(&COOLDOWNS),
    .state_size = sizeof(Map),
    .stop = stop,
    .forget_player = forget_player,
};
