#include "game/colony/headlines.h"

#include "features/world/undo.h"
#include "game/colony/sim/battle.h"
#include "game/colony/sim/caravans.h"
#include "game/colony/sim/forecast.h"
#include "game/colony/sim/walls.h"
#include "kernel/time/time.h"

/* These have no rows. They name, for screens, what each function gives for a colony. */
static const Table HEADLINES = {.name = "colony_headlines", .version = 1};
static const Table FOOD_MISSING = {.name = "colony_food_missing", .version = 1};

/* All of one type, so that it has no padding to compare. */
typedef struct Headlines {
    int64_t level, xp, level_xp, next_xp, population, winter, season_ends_at, raid_at, goblins, under_attack;
    int64_t caravan_here, broken_walls;
} Headlines;

static Headlines headlines_of(const Colony *colony)
{
    const Rules *rules = colony->rules;
    int32_t reached = MIN(colony->level - 1, rules->level_count), cost[MAX_RESOURCES];
    return (Headlines){.level = colony->level,
                       .xp = colony->xp,
                       .level_xp = reached ? rules->levels[reached - 1] : 0,
                       .next_xp = reached < rules->level_count ? rules->levels[reached] : NONE,
                       .population = colony_population(colony),
                       .winter = colony->winter,
                       .season_ends_at = colony->season_ends_at,
                       .raid_at = colony->raid_at,
                       .goblins = colony->battle->goblin_count ? colony->battle->goblin_count : battle_size(colony),
                       .under_attack = colony->battle->goblin_count > 0,
                       .caravan_here = caravans_here(colony) != NULL,
                       .broken_walls = walls_mending_cost(colony, cost)};
}

Status headlines_return(Call *call, const Room *room)
{
    Headlines now = headlines_of(colony_of(room));
    return call_return(call,
                       V_MAP({"level", v_int(now.level)}, {"xp", v_int(now.xp)}, {"level_xp", v_int(now.level_xp)},
                             {"next_xp", now.next_xp == NONE ? V_NULL : v_int(now.next_xp)},
                             {"population", v_int(now.population)}, {"winter", v_bool(now.winter)},
                             {"season_ends_at", time_to_script(colony_time_ms(room, now.season_ends_at))},
                             {"raid_at", time_to_script(colony_time_ms(room, now.raid_at))},
                             {"goblins", v_int(now.goblins)}, {"under_attack", v_bool(now.under_attack)},
                             {"caravan_here", v_bool(now.caravan_here)}, {"broken_walls", v_int(now.broken_walls)}));
}

void headlines_note_work(Call *call, Room *room)
{
    ColonyRoom *state = room->state;
    int64_t missing = colony_winter_outlook(&state->colony).missing;
    if (missing == state->food_missing)
        return;
    UNDO_KEEP(call, state->food_missing);
    state->food_missing = missing;
    call_note_change(call, &FOOD_MISSING, room->id);
}

void headlines_note_changes(Call *call, Room *room, const Colony *before)
{
    if (!before->inputs)
        return;
    Headlines now = headlines_of(colony_of(room)), then = headlines_of(before);
    if (memcmp(&now, &then, sizeof now) != 0)
        call_note_change(call, &HEADLINES, room->id);
    headlines_note_work(call, room);
}

Status headlines_read(Call *call, const Room *room)
{
    tx_note_read(call->tx, &HEADLINES, room->id);
    return headlines_return(call, room);
}

int64_t headlines_read_food_missing(Call *call, Room *room)
{
    tx_note_read(call->tx, &FOOD_MISSING, room->id);
    ColonyRoom *state = room->state;
    int64_t missing = colony_winter_outlook(&state->colony).missing;
    /* Otherwise this screen would stay as it is if the figure went back to the one last noted. */
    if (missing != state->food_missing)
        state->food_missing = NONE;
    return missing;
}
