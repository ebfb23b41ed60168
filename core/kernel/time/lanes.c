#include "kernel/time/lanes.h"

#include "kernel/lua/budgets.h"

enum { THROTTLED_MS = 100 };

void lanes_note(Map *lanes, const char *name, int64_t due_ms)
{
    Lane *lane = map_get(lanes, name);
    if (!lane) {
        lane = NEW(Lane);
        lane->name = arena_text(&lane->arena, name);
        lane->handler = arena_copy(&lane->arena, name, strcspn(name, "/"));
        lane->mod = lane->name + strlen(lane->handler) + 1;
        lane->next_ms = due_ms;
        map_put(lanes, name, lane);
    }
    lane->next_ms = MIN(lane->next_ms, due_ms);
}

static void free_lane(void *lane)
{
    arena_free(&((Lane *)lane)->arena);
    free(lane);
}

void lanes_remove(Map *lanes, Lane *lane)
{
    free_lane(map_remove(lanes, lane->name));
}

void lanes_free(Map *lanes)
{
    map_free(lanes, free_lane);
}

const Mod *lane_payer(const Lane *lane, const Version *version)
{
    const Mod *handling = version_find(version, "timer", lane->handler)->mod;
    return handling ? handling : map_get(&version->mods, lane->mod);
}

/* The earliest lane wins, so timers run in order across handlers. A lane whose mod is over its share is passed over,
 * and looked at again a little later, since nothing signals that a share has refilled. */
Lane *lanes_pick(const Map *lanes, Host *host, int64_t *next_ms)
{
    int64_t now_ms = clock_now_ms(&host->clock);
    Lane *first = NULL;
    *next_ms = INT64_MAX;
    MAP_EACH (entry, lanes) {
        Lane *lane = entry->value;
        if (lane->held || lane->next_ms >= *next_ms)
            continue;
        const Definition *handler = version_find(host->version, "timer", lane->handler);
        if (!handler || handler->off)
            continue;
        bool throttled = lane->next_ms <= now_ms && !budget_mod_may_run(host, lane_payer(lane, host->version));
        *next_ms = throttled ? MIN(*next_ms, now_ms + THROTTLED_MS) : lane->next_ms;
        first = throttled ? first : lane;
    }
    return *next_ms <= now_ms ? first : NULL;
}
