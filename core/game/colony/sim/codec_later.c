/* The parts of a colony's record that came after the first release. Each is left out while it is all zeros, and zero
 * means what the simulation did before it had that part. So an earlier record reads whole, and keeps its hash. */
#include "game/colony/sim/coding.h"

enum { MOST = 1000000 };

#define EVER(field) NUMBER(field, 0, VALUE_INT_MAX)

static void code_pace(Codec *codec, Pace *pace)
{
    NUMBER(pace->work, 0, 400);
    NUMBER(pace->walk, 0, 400);
    NUMBER(pace->appetite, 0, 400);
}

static void code_tactics(Codec *codec, GoblinKind *kind)
{
    NUMBER(kind->role, LOOTER, CHIEF);
    NUMBER(kind->level, 0, MAX_LEVELS + 1);
    NUMBER(kind->range, 0, COLONY_SIZE);
    NUMBER(kind->weight, 0, MAX_GOBLINS);
}

static void code_kinds(Codec *codec, Colony *colony)
{
    Rules *rules = colony->rules;
    for (ResourceKind *kind = rules->resources; kind < rules->resources + rules->resource_count; kind++) {
        FLAG(kind->is_coin);
        FLAG(kind->worn_in_winter);
        COUNT(kind->wear_ticks);
        code_pace(codec, &kind->pace);
        NUMBER(kind->price, 0, MOST);
        NUMBER(kind->depth, 0, MOST);
        NUMBER(kind->winter_price_percent, 0, 1000);
    }
    for (BuildingKind *kind = rules->buildings; kind < rules->buildings + rules->building_kind_count; kind++) {
        FLAG(kind->wintry);
        FLAG(kind->trades);
        NUMBER(kind->laid, NOT_LAID, LAID_BELT);
        COUNT(kind->step_ticks);
        NUMBER(kind->health, 0, MOST);
        NUMBER(kind->carries, 0, MOST);
        NUMBER(kind->holds, 0, MOST);
        NUMBER(kind->boost, 0, UINT8_MAX);
    }
    for (int32_t i = 0; i < rules->goblin_kind_count; i++)
        code_tactics(codec, &rules->goblins[i]);
}

static void code_catalogues(Codec *codec, Colony *colony)
{
    Rules *rules = colony->rules;
    NUMBER(rules->caravan_kind_count, 0, MAX_CARAVAN_KINDS);
    for (CaravanKind *kind = rules->caravans; kind < rules->caravans + rules->caravan_kind_count; kind++) {
        TEXT(kind->id);
        NUMBER(kind->buys, 0, UINT32_MAX);
        NUMBER(kind->sells, 0, UINT32_MAX);
    }
    NUMBER(rules->quirk_count, 0, MAX_QUIRKS);
    for (Quirk *quirk = rules->quirks; quirk < rules->quirks + rules->quirk_count; quirk++) {
        TEXT(quirk->id);
        NUMBER(quirk->when, 0, OCCASIONS - 1);
        code_pace(codec, &quirk->up);
        code_pace(codec, &quirk->down);
    }
}

static void code_trade(Codec *codec, Colony *colony)
{
    Trade *trade = &colony->trade;
    EVER(trade->arrives_at);
    EVER(trade->leaves_at);
    EVER(trade->caravans);
    EVER(trade->earned);
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        StandingOrder *order = &trade->orders[i];
        NUMBER(trade->glut[i], -MAX_STOCK, MAX_STOCK);
        FLAG(order->sells);
        FLAG(order->buys);
        COUNT(order->sell_above);
        COUNT(order->buy_below);
        COUNT(order->least_price);
        COUNT(order->most_price);
    }
}

/* How many, and then for each how many tiles lie between it and the last. */
static void code_walls(Codec *codec, Colony *colony)
{
    int32_t count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        count += colony->walls[tile] != 0;
    NUMBER(count, 0, COLONY_TILES);
    for (int32_t tile = 0; count; count--, tile++) {
        int32_t gap = 0;
        while (!codec->reading && !colony->walls[tile + gap])
            gap++;
        NUMBER(gap, 0, COLONY_TILES - tile - count);
        tile += gap;
        int32_t kind = colony->walls[tile] & ~WALL_BROKEN, broken = colony->walls[tile] >= WALL_BROKEN;
        NUMBER(kind, 1, colony->rules->building_kind_count);
        FLAG(broken);
        if (codec->reading)
            colony->walls[tile] = (Wall)(kind | (broken ? WALL_BROKEN : 0));
    }
}

static void code_belts(Codec *codec, Colony *colony)
{
    for (Belt *belt = colony->belts; belt < colony->belts + MAX_BELTS; belt++) {
        NUMBER(belt->length, 0, MAX_BELT_TILES);
        if (!belt->length)
            continue;
        NUMBER(belt->kind, 0, colony->rules->building_kind_count - 1);
        NUMBER(belt->resource, 0, MAX_RESOURCES - 1);
        BUILDING(belt->from, 0);
        BUILDING(belt->to, 0);
        NUMBER(belt->moved_at, 0, colony->tick);
        uint64_t on_tiles = belt->goods & ((UINT64_C(1) << belt->length) - 1), in_hopper = belt->goods >> belt->length;
        on_tiles = (uint64_t)code_number(codec, (int64_t)on_tiles, 0, (INT64_C(1) << belt->length) - 1);
        in_hopper = (uint64_t)code_number(codec, (int64_t)in_hopper, 0, (INT64_C(1) << BELT_HOPPER) - 1);
        if (codec->reading)
            belt->goods = on_tiles | in_hopper << belt->length;
        for (int32_t i = 0; i < belt->length; i++)
            TILE(belt->tiles[i]);
    }
}

static void code_depots(Codec *codec, Colony *colony)
{
    for (Depot *depot = colony->depots; depot < colony->depots + MAX_DEPOTS; depot++) {
        BUILDING(depot->building, 0);
        if (!depot->building)
            continue;
        codec->broken |= !colony->buildings[depot->building].stands;
        EVER(depot->used_at);
        for (int32_t i = 0; i < colony->rules->resource_count; i++)
            NUMBER(depot->held[i], 0, MAX_STOCK / MAX_RESOURCES / MAX_DEPOTS);
    }
}

static void code_rounds(Codec *codec, Colony *colony)
{
    FLAG(colony->winter_warned);
    EVER(colony->carted);
    EVER(colony->conveyed);
    EVER(colony->quirk_news_at);
    EACH_COLONIST (Colonist, colonist, colony) {
        Trip *trip = &colonist->trip;
        FLAG(trip->by_cart);
        FLAG(trip->from_depot);
        BUILDING(trip->from, 0);
        BUILDING(trip->to, 0);
        NUMBER(trip->belt, 0, MAX_BELTS);
        codec->broken |= (trip->by_cart || trip->from || trip->to) && trip->workplace == NONE;
        EVER(colonist->fit.until);
        FLAG(colonist->fit.is_up);
        NUMBER(colonist->fit.work_time_percent, -99, 300);
        NUMBER(colonist->fit.walk_time_percent, 1 - colonist->nature.walk_time_percent, MOST);
        NUMBER(colonist->fit.meal_percent, 1 - colonist->nature.meal_percent, MOST);
        for (int worn = 0; worn < MAX_WORN; worn++)
            EVER(colony->worn_until[colonist - colony->colonists][worn]);
    }
}

static void code_siege(Codec *codec, Colony *colony)
{
    Battle *battle = colony->battle;
    FLAG(battle->has_tactics);
    NUMBER(battle->wrecked, 0, MAX_GOBLINS);
    NUMBER(battle->dent_count, 0, MAX_DENTS);
    for (Dent *dent = battle->dents; dent < battle->dents + battle->dent_count; dent++) {
        TILE(dent->tile);
        NUMBER(dent->damage, 0, MAX_STOCK);
    }
    for (Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++) {
        code_tactics(codec, &goblin->kind);
        NUMBER(goblin->route, 0, battle->has_tactics ? MAX_ROUTES - 1 : 0);
        BUILDING(goblin->target, 0);
        NUMBER(goblin->aim, 0, COLONY_TILES);
        NUMBER(goblin->batters, 0, COLONY_TILES);
        EVER(goblin->rested_at);
        FLAG(goblin->routed);
    }
}

const CodecPart LATER_PARTS[] = {{"later_kinds", code_kinds}, {"catalogues", code_catalogues}, {"trade", code_trade},
                                 {"walls", code_walls},       {"belts", code_belts},           {"depots", code_depots},
                                 {"rounds", code_rounds},     {"siege", code_siege},           {NULL}};
