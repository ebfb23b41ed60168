/* Colonies for the tests of the simulation. */
#pragma once

#include "game/colony/sim/inputs.h"
#include "game/colony/sim/parts.h"
#include "game/colony/sim/ticks.h"
#include "unit.h"

enum { MINUTE = 180, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* Apart from the shipped config, so that tuning that leaves the golden hashes alone. */
static const char RULES[] =
    "{'numbers': {%s 'gather_xp': 1, 'refund_percent': 50, 'repair_percent': 30, 'damaged_time_percent': 150, "
    "'hungry_time_percent': 200,"
    "  'patience_ticks': %d, 'arrival_meal_ticks': 900, 'winter_every_ticks': %d, 'winter_ticks': %d, 'order_first': "
    "150, 'order_step': 150,"
    "  'order_most': 50000, 'order_xp_percent': 20, 'first_raid_ticks': 7200, 'raid_every_ticks': %d, "
    "'raid_notice_ticks': 900, 'raid_call_ticks': 9,"
    "  'fewest_goblins': 3, 'colonists_per_goblin': 4, 'goblin_growth_percent': 10, 'goblin_xp': 15, 'theft_percent': "
    "30, 'fighter_health': 10,"
    "  'strike_ticks': 2, 'windup_ticks': 5, 'knockout_ticks': 24,"
    "  'first_visit_ticks': 180, 'early_visits': 6, 'early_visits_ticks': %d, 'visit_soonest_ticks': %d, "
    "'visit_latest_ticks': %d, 'visit_wait_ticks': %d},"
    " 'levels': [100, 1000, 5000], 'tiers': [{'capacity': 200}, {'capacity': 14000, 'cost': {'wood': 10}}],"
    " 'resources': [{'id': 'wood', 'value': 1}, {'id': 'stone', 'value': 2}, {'id': 'food', 'value': 1, 'feeds_ticks': "
    "450},"
    "  {'id': 'planks', 'value': 6}, {'id': 'bread', 'value': 5, 'feeds_ticks': 1800}],"
    " 'nodes': {'tree': {'resource': 'wood', 'amount': 3, 'harvests': 5, 'respawn_ticks': 720},"
    "  'rock': {'resource': 'stone', 'amount': 2, 'harvests': 6, 'respawn_ticks': 1080},"
    "  'bush': {'resource': 'food', 'amount': 2, 'harvests': 4, 'respawn_ticks': 540, 'seasonal': true}},"
    " 'goblins': {'grunt': {'health': 9, 'hit': 3, 'step_ticks': 3, 'every': 1}, 'brute': {'health': 24, 'hit': 6, "
    "'step_ticks': 4, 'every': 7}},"
    " 'buildings': {'mill': {'width': 3, 'height': 3}, 'road': {'width': 1, 'height': 1, 'placeable': true},"
    "  'house': {'width': 2, 'height': 2, 'placeable': true, 'cost': {'wood': 20}, 'beds': 3}, 'wall': {'width': 1, "
    "'height': 1, 'placeable': true},"
    "  'tavern': {'width': 3, 'height': 3, 'placeable': true, 'welcomes': true}, 'smithy': {'width': 2, 'height': 2, "
    "'placeable': true, "
    "'level': 2},"
    "  'camp': {'width': 2, 'height': 2, 'placeable': true, 'workers': 4, 'work_ticks': 60, 'gathers': ['tree', "
    "'rock'], 'range': 7},"
    "  'farm': {'width': 3, 'height': 3, 'placeable': true, 'workers': 3, 'work_ticks': 90, 'makes': {'food': 2}, "
    "'seasonal': true},"
    "  'bakery': {'width': 2, 'height': 2, 'placeable': true, 'workers': 2, 'work_ticks': 75, 'takes': {'food': 2}, "
    "'makes': {'bread': 1}},"
    "  'watchtower': {'width': 2, 'height': 2, 'placeable': true, 'workers': 2, 'work_ticks': 90, 'takes': {'wood': "
    "1}, 'range': 9, 'attack': 1, 'guard_attack': 2}"
    "  %s}}";
static const char SAWMILL[] = ", 'sawmill': {'width': 3, 'height': 2, 'placeable': true, 'workers': 2, 'work_ticks': "
                              "75, 'takes': {'wood': 3}, 'makes': {'planks': 1}}";

/* Journals hold rules from before jobs followed need, which must still give what they gave. */
typedef enum Jobs { EVEN_JOBS, JOBS_BY_NEED } Jobs;

/* `day` sets the pace of winters, raids and hunger. */
static inline const char *rules(Arena *arena, Jobs jobs, int day, const char *more)
{
    return arena_format(arena, RULES, jobs == JOBS_BY_NEED ? "'jobs_follow_need': 1," : "", day * 10 / 24, 3 * day,
                        day / 2, day, day / 12, day / 4, day / 2, day, more);
}

PRINTF_LIKE(3) static inline Status apply(Arena *arena, Colony *colony, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Value input = parse(arena, arena_vformat(arena, format, arguments));
    va_end(arguments);
    SCRATCH(scratch);
    const Colony *before = colony_copy(&scratch, colony);
    Status status = colony_apply(arena, colony, input);
    if (status.error)
        colony_assign(colony, before);
    colony->news_count = 0;
    return status;
}

static inline Colony *found_with(Arena *arena, Jobs jobs, int seed, int day)
{
    Colony *colony = colony_new(arena);
    assert_ok(apply(arena, colony,
                    "{'type': 'found', 'seed': %d, 'rules': %s, 'nodes': {'tree': 270, 'rock': 90, 'bush': 90}, "
                    "'stock': {'wood': 100}}",
                    seed, rules(arena, jobs, day, SAWMILL)));
    return colony;
}

static inline Colony *found(Arena *arena, int seed, int day)
{
    return found_with(arena, JOBS_BY_NEED, seed, day);
}

static inline Status build(Arena *arena, Colony *colony, const char *kind, int x, int y)
{
    return apply(arena, colony, "{'type': 'build', 'kind': '%s', 'x': %d, 'y': %d}", kind, x, y);
}

static inline int32_t stock(const Colony *colony, const char *resource)
{
    return colony->resources[rules_resource(colony->rules, resource)].stock;
}
