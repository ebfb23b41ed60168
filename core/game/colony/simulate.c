#include "game/colony/simulate.h"

#include "base/display.h"
#include "features/world/rooms.h"
#include "game/colony/balance.h"
#include "game/colony/presets.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/inputs.h"
#include "game/colony/sim/parts.h"
#include "game/colony/sim/ticks.h"
#include "game/colony/views.h"
#include "kernel/subcommand/invocation.h"

#include <stdio.h>
#include <unistd.h>

enum { TICKS_PER_MINUTE = 60 * ROOM_TICKS_PER_SECOND, TICKS_PER_DAY = 1440 * TICKS_PER_MINUTE, PROGRESS_DAYS = 30 };

static void run(Colony *colony, int64_t ticks, bool stepwise)
{
    while (colony->tick < ticks) {
        int64_t until = MIN(colony->tick + (int64_t)PROGRESS_DAYS * TICKS_PER_DAY, ticks);
        if (!stepwise)
            colony_skip_to(colony, until);
        for (; colony->tick < until; colony_step(colony))
            colony->news_count = 0;
        if (until < ticks && isatty(STDERR_FILENO))
            fprintf(stderr, "day %d\r", (int)(until / TICKS_PER_DAY));
    }
}

static Status simulate(Invocation *invocation, const Version *version)
{
    Arena *arena = invocation->arena;
    Colony *colony = colony_new(arena);
    TRY(colony_apply(arena, colony, balance_founding(arena, version, value_int(invocation->options, "seed"))));
    if (value_has(invocation->options, "preset"))
        TRY(presets_build(&(Preset){.arena = arena, .colony = colony}, value_text(invocation->options, "preset")));

    int64_t ticks = (int64_t)(value_number(invocation->options, "days") * TICKS_PER_DAY), fewest_hauls = INT64_MAX;
    double started_ms = processor_ms();
    run(colony, ticks, value_bool(invocation->options, "stepwise"));
    double seconds = MAX(processor_ms() - started_ms, 0.001) / 1000;
    EACH_COLONIST (const Colonist, colonist, colony)
        fewest_hauls = MIN(fewest_hauls, colonist->hauls);
    double hauls = ticks && colony_population(colony) ? (double)fewest_hauls * TICKS_PER_MINUTE / (double)ticks : 0;
    Value made = V_EMPTY_MAP;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if (colony->resources[i].made)
            value_add(arena, &made, colony->rules->resources[i].id, v_int(colony->resources[i].made));
    invocation->result = value_copy(
        arena,
        V_MAP({"hash", v_text(colony_hash(arena, colony))}, {"ticks", v_int(colony->tick)},
              {"colonists", v_int(colony_population(colony))}, {"winters", v_int(colony->winters)},
              {"raids", v_int(colony->raids_won + colony->raids_lost)}, {"raids_lost", v_int(colony->raids_lost)},
              {"level", v_int(colony->level)}, {"orders", v_int(colony->orders)}, {"departed", v_int(colony->departed)},
              {"carted", v_int(colony->carted)}, {"conveyed", v_int(colony->conveyed)},
              {"caravans", v_int(colony->trade.caravans)}, {"gold_earned", v_int(colony->trade.earned)},
              {"fewest_hauls_per_minute", v_number((double)(int64_t)(hauls * 100) / 100)},
              {"events", v_int(colony->visits)}, {"seconds", v_number((double)(int64_t)(seconds * 1e4) / 1e4)},
              {"events_per_second", v_int((int64_t)((double)colony->visits / seconds))},
              {"stock", view_stock(arena, colony)}, {"made", made}));
    display(&invocation->text, invocation->result);
    return OK;
}

Status colony_simulate(Invocation *invocation)
{
    return invocation_read_version(invocation, "colony", simulate);
}
