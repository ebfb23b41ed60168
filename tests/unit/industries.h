/* Colonies with belts, depots, caravans, quirks and walls, for the tests of the simulation. */
#pragma once

#include "colonies.h"
#include "game/colony/sim/preset.h"

/* Apart from the shipped config. Nothing is lost to a refund, and each recipe keeps the WEIGHTS of what it takes. */
static const char INDUSTRY[] =
    "{'numbers': {%s 'jobs_follow_need': 1, 'reserve_trips': 12, 'raid_tactics': 1, 'reload_ticks': 4, 'refit_ticks': "
    "360, 'day_ticks': 3600,"
    " 'night_ticks': 1080, 'quirk_news_ticks': 900, 'winter_notice_ticks': 900, 'first_caravan_ticks': 90,"
    " 'caravan_every_ticks': 2000, 'caravan_stay_ticks': 1500, 'trade_lot': 10, 'trade_depth': 200, 'markup_percent': "
    "120,"
    " 'recovery_percent': 50, 'refund_percent': 100, 'repair_percent': 50, 'damaged_time_percent': 150,"
    " 'hungry_time_percent': 200, 'patience_ticks': 9000, 'order_first': 150, 'order_most': 150, 'raid_every_ticks': "
    "5000,"
    " 'raid_notice_ticks': 900, 'raid_call_ticks': 9, 'fewest_goblins': 5, 'colonists_per_goblin': 2, 'theft_percent': "
    "10,"
    " 'fighter_health': 10, 'strike_ticks': 2, 'windup_ticks': 5, 'knockout_ticks': 24},"
    " 'tiers': [{'capacity': 600}],"
    " 'resources': [{'id': 'wood', 'value': 1, 'price': 10, 'winter_price_percent': 200}, {'id': 'ore', 'value': 1},"
    "  {'id': 'food', 'value': 1, 'feeds_ticks': 450, 'price': 4, 'winter_price_percent': 150}, {'id': 'planks'},"
    "  {'id': 'iron', 'price': 90, 'winter_price_percent': 50}, {'id': 'gold', 'coin': true}, {'id': 'tools' %s},"
    "  {'id': 'coats', 'worn': {'lasts_ticks': 3000, 'winter': true, 'work': 100, 'walk': 100, 'appetite': 50}}],"
    " 'nodes': {'tree': {'resource': 'wood', 'amount': 3, 'harvests': 5, 'respawn_ticks': 720},"
    "  'vein': {'resource': 'ore', 'amount': 2, 'harvests': 9, 'respawn_ticks': 720, 'count': 40, 'distance': 10}},"
    " 'caravans': {'tinkers': {'buys': ['wood', 'iron', 'food'], 'sells': ['wood', 'food', 'iron']}, 'wanderers': "
    "{'sells': ['food']}},"
    " 'quirks': {'owl': {'when': 'night', 'up': {'work': 200, 'walk': 100, 'appetite': 100}, 'down': {'work': 50, "
    "'walk': 100, 'appetite': 100}},"
    "  'twin': {'when': 'kindred', 'up': {'work': 200, 'walk': 150, 'appetite': 100}, 'down': {'work': 100, 'walk': "
    "100, 'appetite': 120}}},"
    " 'goblins': {'grunt': {'health': 9, 'hit': 3, 'step_ticks': 3, 'every': 1} %s},";
static const char WORKS[] =
    " 'buildings': {'mill': {'width': 3, 'height': 3}, 'road': {'width': 1, 'height': 1, 'placeable': true, 'cost': "
    "{'wood': 1}},"
    "  'house': {'width': 1, 'height': 1, 'placeable': true, 'beds': 20}, 'market': {'width': 1, 'height': 1, "
    "'placeable': true, 'trades': true},"
    "  'wall': {'width': 1, 'height': 1, 'placeable': true, 'laid': 'wall', 'health': 60, 'cost': {'wood': 2}},"
    "  'gate': {'width': 1, 'height': 1, 'placeable': true, 'laid': 'gate', 'health': 30, 'cost': {'wood': 3}},"
    "  'hall': {'width': 1, 'height': 1, 'placeable': true, 'boost': 50, 'range': 3},"
    "  'tower': {'width': 1, 'height': 1, 'placeable': true, 'range': 5, 'attack': 2,"
    "   'workers': 1, 'work_ticks': 90, 'takes': {'wood': 1}, 'guard_attack': 1},"
    "  'farm': {'width': 2, 'height': 2, 'placeable': true, 'workers': 2, 'work_ticks': 30, 'makes': {'food': 2}, "
    "'seasonal': true},"
    "  'hut': {'width': 1, 'height': 1, 'placeable': true, 'workers': 1, 'work_ticks': 300, 'makes': {'food': 1}, "
    "'wintry': true},"
    "  'camp': {'width': 2, 'height': 2, 'placeable': true, 'workers': 3, 'work_ticks': 30, 'gathers': ['tree', "
    "'vein'], 'range': 7},"
    "  'pit': {'width': 1, 'height': 1, 'placeable': true, 'workers': 2, 'work_ticks': 12, 'makes': {'ore': 2}, "
    "'cost': {'wood': 5}},"
    "  'smelter': {'width': 2, 'height': 2, 'placeable': true, 'workers': 2, 'work_ticks': 40, 'takes': {'ore': 2}, "
    "'makes': {'iron': 1}},"
    "  'forge': {'width': 2, 'height': 2, 'placeable': true, 'workers': 1, 'work_ticks': 50, 'takes': {'iron': 1, "
    "'planks': 1}, 'makes': {'tools': 1}}"
    "  %s}}";
static const char HAULAGE[] =
    ", 'sawmill': {'width': 2, 'height': 2, 'placeable': true, 'workers': 2, 'work_ticks': 40, 'takes': {'wood': 3}, "
    "'makes': {'planks': 1}},"
    " 'depot': {'width': 1, 'height': 1, 'placeable': true, 'workers': 1, 'work_ticks': 60, 'carries': 40, 'holds': "
    "60, 'range': 6},"
    " 'belt': {'width': 1, 'height': 1, 'placeable': true, 'laid': 'belt', 'step_ticks': 6, 'cost': {'wood': 1}}";
static const char SPECIALISTS[] =
    ", 'archer': {'role': 'archer', 'health': 6, 'hit': 3, 'step_ticks': 3, 'every': 3, 'range': 6},"
    " 'wrecker': {'role': 'wrecker', 'health': 9, 'hit': 9, 'step_ticks': 3, 'every': 4},"
    " 'chief': {'role': 'chief', 'health': 20, 'hit': 9, 'step_ticks': 3, 'every': 1, 'weight': 3}";

/* In the order of the resources. */
static const int WEIGHTS[] = {1, 1, 1, 3, 2, 0, 5, 0};

typedef struct Setting {
    bool is_calm;         /* no hunger, winter, raid or wear takes anything away */
    bool lacks_haulage;   /* the sawmill, the depot and the belt are not defined */
    bool has_specialists; /* among the goblins */
    int first_raid_ticks; /* or 0 for none */
} Setting;

static inline const char *industry_rules(Arena *arena, Setting setting)
{
    const char *numbers = arena_format(
        arena, "'arrival_meal_ticks': %d, 'winter_every_ticks': %d, 'winter_ticks': 4000, 'first_raid_ticks': %d,",
        setting.is_calm ? 100 * DAY : 0, setting.is_calm ? 100 * DAY : 14000,
        setting.first_raid_ticks ? setting.first_raid_ticks : 100 * DAY);
    const char *wear =
        setting.is_calm ? "" : ", 'worn': {'lasts_ticks': 1800, 'work': 150, 'walk': 100, 'appetite': 100}";
    return arena_format(arena, "%s%s",
                        arena_format(arena, INDUSTRY, numbers, wear, setting.has_specialists ? SPECIALISTS : ""),
                        arena_format(arena, WORKS, setting.lacks_haulage ? "" : HAULAGE));
}

/* The door is at 31, 33, and the house at 36, 26. */
static inline Colony *found_industry(Arena *arena, int seed, int trees, Setting setting)
{
    Colony *colony = colony_new(arena);
    assert_ok(apply(arena, colony,
                    "{'type': 'found', 'seed': %d, 'rules': %s, 'nodes': {'tree': %d}, 'stock': {'wood': 400}}", seed,
                    industry_rules(arena, setting), trees));
    assert_ok(build(arena, colony, "house", 36, 26));
    return colony;
}

static inline void give(Arena *arena, Colony *colony, const char *resource, int amount)
{
    assert_ok(apply(arena, colony, "{'type': 'stock', 'resource': '%s', 'amount': %d}", resource, amount));
}

/* The `tiles` of an input, for a straight drag. */
static inline const char *drag(Arena *arena, int x, int y, int to_x, int to_y)
{
    Value tiles = V_EMPTY_LIST;
    for (; x != to_x || y != to_y; x += (x < to_x) - (x > to_x), y += (y < to_y) - (y > to_y))
        value_push(arena, &tiles, preset_place(arena, tile_of(x, y)));
    value_push(arena, &tiles, preset_place(arena, tile_of(x, y)));
    return unparse(arena, tiles);
}
