#include "game/colony/queries.h"

#include "game/colony/headlines.h"
#include "game/colony/kinds.h"
#include "game/colony/sim/battle.h"
#include "game/colony/sim/belts.h"
#include "game/colony/sim/depots.h"
#include "game/colony/sim/forecast.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/needs.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/walls.h"
#include "game/colony/stories.h"
#include "game/colony/views.h"
#include "game/colony/webhook.h"
#include "kernel/time/time.h"

enum { TICKS_PER_HOUR = 3600 * ROOM_TICKS_PER_SECOND };

static Value time_of(const Room *room, int64_t tick)
{
    return time_to_script(colony_time_ms(room, tick));
}

static Value loads_of(Arena *arena, const Colony *colony, const Load *loads, int count)
{
    Value amounts = V_EMPTY_MAP;
    for (int i = 0; i < count && loads[i].amount; i++)
        value_add(arena, &amounts, colony->rules->resources[loads[i].resource].id, v_int(loads[i].amount));
    return amounts;
}

static Status stock(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    return call_return(call, view_stock(call->arena, colony_of(room)));
}

static Value place_of(Arena *arena, int32_t x, int32_t y)
{
    return value_copy(arena, V_MAP({"x", v_int(x)}, {"y", v_int(y)}));
}

static Value next_band(Arena *arena, const Colony *colony)
{
    Value band = V_EMPTY_MAP;
    for (int32_t number = 1, size = battle_size(colony); number <= size; number++) {
        GoblinKind kind = battle_goblin_kind(colony, number, size);
        value_set(arena, &band, arena_text(arena, kind.id), v_int(value_int(band, kind.id) + 1));
    }
    return band;
}

static Status add_works(Call *call, const Colony *colony)
{
    int32_t cost[MAX_RESOURCES], walls = 0;
    walls_mending_cost(colony, cost);
    Value breach = V_NULL;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++) {
        walls += colony->walls[tile] != 0;
        if (colony->walls[tile] & WALL_BROKEN && breach.type == VALUE_NULL)
            breach = place_of(call->arena, tile % COLONY_SIZE, tile / COLONY_SIZE);
    }
    value_add_all(call->arena, &call->result,
                  V_MAP({"night", v_bool(colony_is_night(colony, colony->tick))},
                        {"band", next_band(call->arena, colony)}, {"walls", v_int(walls)}, {"broken_wall", breach},
                        {"upgrades", v_int(colony->tier)},
                        {"wall_repair_cost", view_amounts(call->arena, colony, cost, 100)},
                        {"belts", v_int(__builtin_popcount(colony->ways.draining_belts | colony->ways.feeding_belts))},
                        {"caravans", v_int(colony->trade.caravans)}, {"gold_earned", v_int(colony->trade.earned)},
                        {"carted", v_int(colony->carted)}, {"conveyed", v_int(colony->conveyed)}));
    return OK;
}

static Status status(Call *call)
{
    Room *room;
    bool has_webhook;
    TRY(colony_open_self(call, &room));
    TRY(webhook_is_set(call, room->id, &has_webhook));
    const Colony *colony = colony_of(room);
    const Rules *rules = colony->rules;
    const MillTier *tier = colony->tier + 1 < rules->tier_count ? &rules->tiers[colony->tier + 1] : NULL;
    Value upgrade =
        tier ? value_copy(call->arena, V_MAP({"capacity", v_int(tier->capacity)}, {"level", v_int(tier->level)},
                                             {"cost", view_amounts(call->arena, colony, tier->cost, 100)}))
             : V_NULL;
    TRY(headlines_return(call, room));
    value_add_all(
        call->arena, &call->result,
        V_MAP({"time", time_of(room, colony->tick)}, {"beds", v_int(colony_beds(colony))},
              {"capacity", v_int(colony->capacity)}, {"upgrade", upgrade},
              {"winter_length", v_int(rules->winter_ticks / ROOM_TICKS_PER_SECOND)},
              {"visitor_at", guests_inn(colony) && colony->knock_at ? time_of(room, colony->knock_at) : V_NULL},
              {"raid_callers", value_get(value_get(colony_config(call->version), "raids"), "callers")},
              {"order_progress", v_int(colony->order_progress)}, {"order_size", v_int(stock_order_size(colony))},
              {"orders", v_int(colony->orders)}, {"winters", v_int(colony->winters)},
              {"raids_won", v_int(colony->raids_won)}, {"raids_lost", v_int(colony->raids_lost)},
              {"recruited", v_int(colony->recruited)}, {"departed", v_int(colony->departed)},
              {"has_webhook", v_bool(has_webhook)}));
    return add_works(call, colony);
}

static Status open_self_unwatched(Call *call, Room **room)
{
    return room_open_unwatched(call, &COLONY_ROOM, value_text(arg(call, "self"), "id"), room);
}

static Status headlines(Call *call)
{
    Room *room;
    TRY(open_self_unwatched(call, &room));
    return headlines_read(call, room);
}

static Status food_missing(Call *call)
{
    Room *room;
    TRY(open_self_unwatched(call, &room));
    return call_return(call, v_int(headlines_read_food_missing(call, room)));
}

static Status totals(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    Value made = V_EMPTY_MAP;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if (colony->resources[i].made)
            value_add(call->arena, &made, colony->rules->resources[i].id, v_int(colony->resources[i].made));
    return call_return(call, V_MAP({"xp", v_int(colony->xp)}, {"orders", v_int(colony->orders)},
                                   {"winters", v_int(colony->winters)}, {"raids_won", v_int(colony->raids_won)},
                                   {"raids_lost", v_int(colony->raids_lost)}, {"recruited", v_int(colony->recruited)},
                                   {"departed", v_int(colony->departed)}, {"caravans", v_int(colony->trade.caravans)},
                                   {"gold_earned", v_int(colony->trade.earned)}, {"made", made}));
}

static Value describe_building(Call *call, const Colony *colony, const Building *building)
{
    Arena *arena = call->arena;
    const BuildingKind *kind = kind_of(colony, building);
    int32_t slot = (int32_t)(building - colony->buildings);
    const Links *links = &colony->ways.links[slot];
    Value shown = view_building(arena, colony, building);
    value_add_all(arena, &shown,
                  V_MAP({"name", kinds_words(call, BUILDINGS, kind->id, "name")},
                        {"about", kinds_words(call, BUILDINGS, kind->id, "about")},
                        {"workers", v_int(colony_staff(colony, slot))}, {"seats", v_int(kind->workers)},
                        {"guard_post", v_bool(is_guard_post(kind))},
                        {"takes", loads_of(arena, colony, kind->inputs, MAX_INPUTS)},
                        {"makes", loads_of(arena, colony, &kind->output, 1)},
                        {"repair_cost", view_amounts(arena, colony, kind->cost, colony->rules->repair_percent)},
                        {"problem", v_text(kind->workers ? view_waiting(needs_obstacle(colony, slot)) : NULL)},
                        {"boost", links->boost ? v_int(links->boost) : V_NULL}, {"range", v_int(kind->range)}));
    if (links->depot)
        value_add(arena, &shown, "stock", view_amounts(arena, colony, depots_of(colony, slot)->held, 100));
    if (links->base && links->base != slot)
        value_add(arena, &shown, "depot",
                  place_of(arena, colony->buildings[links->base].x, colony->buildings[links->base].y));
    return shown;
}

static Status buildings(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    call->result = V_EMPTY_LIST;
    EACH_BUILDING (const Building, building, colony_of(room))
        value_push(call->arena, &call->result, describe_building(call, colony_of(room), building));
    return OK;
}

static Status building_at(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Building *building = colony_building_at(colony_of(room), arg_int(call, "x"), arg_int(call, "y"));
    call->result = building ? describe_building(call, colony_of(room), building) : V_NULL;
    return OK;
}

static Value describe_colonist(Call *call, const Colony *colony, const Colonist *colonist)
{
    Arena *arena = call->arena;
    Value shown = view_colonist(arena, colony, colonist);
    Person *person = ARENA_NEW(arena, Person);
    people_read(colony, colonist, person);
    value_add(arena, &shown, "traits", kinds_traits_of(call, person));
    value_add(arena, &shown, "assigned", v_bool(colonist->pin != NONE));
    if (colonist->job != NONE)
        value_add(arena, &shown, "at",
                  place_of(arena, colony->buildings[colonist->job].x, colony->buildings[colonist->job].y));
    return shown;
}

static Status colonists(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    call->result = V_EMPTY_LIST;
    EACH_COLONIST (const Colonist, colonist, colony_of(room))
        value_push(call->arena, &call->result, describe_colonist(call, colony_of(room), colonist));
    return OK;
}

static Status colonist_by_id(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colonist *colonist = colony_colonist(colony_of(room), view_slot(arg_text(call, "id"), INT32_MAX));
    if (!colonist)
        return OK;
    call->result = describe_colonist(call, colony_of(room), colonist);
    return stories_add_to(call, room, colonist->id, &call->result);
}

static Value food_lasts(const Forecast *forecast)
{
    return forecast->food_ticks == INT64_MAX ? V_NULL : v_int(forecast->food_ticks / ROOM_TICKS_PER_SECOND);
}

static Status winter(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    Outlook outlook = colony_winter_outlook(colony_of(room));
    Forecast forecast = colony_forecast(colony_of(room), 0);
    return call_return(call, V_MAP({"begins_at", time_of(room, outlook.begins_at)},
                                   {"ends_at", time_of(room, outlook.ends_at)}, {"needed", v_int(outlook.needed)},
                                   {"stored", v_int(outlook.stored)}, {"expected", v_int(outlook.expected)},
                                   {"missing", v_int(outlook.missing)}, {"lasts", food_lasts(&forecast)},
                                   {"coats_missing", v_int(outlook.coats_missing)}));
}

static Status belts(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    call->result = V_EMPTY_LIST;
    EACH_BELT(const Belt, belt, colony)
    {
        uint64_t goods = belts_goods_now(colony, belt);
        Value shown = V_MAP({"id", view_id(call->arena, belt - colony->belts)},
                            {"resource", v_text(colony->rules->resources[belt->resource].id)},
                            {"from", v_text(kind_of(colony, &colony->buildings[belt->from])->id)},
                            {"to", v_text(kind_of(colony, &colony->buildings[belt->to])->id)},
                            {"x", v_int(belt->tiles[0] % COLONY_SIZE)}, {"y", v_int(belt->tiles[0] / COLONY_SIZE)},
                            {"length", v_int(belt->length)}, {"goods", v_int(__builtin_popcountll(goods))},
                            {"backed_up", v_bool(goods >> (belt->length + BELT_HOPPER / 2))},
                            {"per_hour", v_int(TICKS_PER_HOUR / belts_step_ticks(colony, belt))});
        value_push(call->arena, &call->result, value_copy(call->arena, shown));
    }
    return OK;
}

static Status production(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    const ResourceKind *kinds = colony->rules->resources;
    Forecast forecast = colony_forecast(colony, TICKS_PER_HOUR);
    Value rows = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        const Resource *held = &colony->resources[i];
        Value row =
            V_MAP({"id", v_text(kinds[i].id)}, {"stock", v_int(held->stock)}, {"made", v_int(forecast.made[i])},
                  {"used", v_int(forecast.used[i])}, {"total", v_int(held->made)}, {"value", v_int(kinds[i].value)},
                  {"ordered", v_bool(held->ordered)}, {"coin", v_bool(kinds[i].is_coin)},
                  {"level", v_int(kinds_resource_level(call->version, kinds[i].id))});
        if (kinds[i].defined)
            value_push(call->arena, &rows, value_copy(call->arena, row));
    }
    return call_return(call, V_MAP({"resources", rows}, {"food_lasts", food_lasts(&forecast)},
                                   {"bottleneck", v_text(view_waiting(forecast.bottleneck))},
                                   {"stuck", v_int(forecast.stuck)},
                                   {"needs", v_text(forecast.needs == NONE ? NULL : kinds[forecast.needs].id)}));
}

const Function COLONY_QUERIES[] = {
    {"Colony:stock", "What its Mill holds.", stock, PHASE_READ, FIELDS(SELF("Colony")), "table<string, integer>"},
    {"Colony:status", "How it is doing, and what is coming.", status, PHASE_READ, FIELDS(SELF("Colony")),
     "ColonyStatus"},
    {"Colony:headlines",
     "The part of its status that seldom changes, for a screen that stays open. Work alone does not redraw that "
     "screen, as it does every other second after `Colony:status` or any other query.",
     headlines, PHASE_READ, FIELDS(SELF("Colony")), "ColonyHeadlines"},
    {"Colony:food_missing", "The `missing` of `Colony:winter`. It redraws a screen only when it has changed.",
     food_missing, PHASE_READ, FIELDS(SELF("Colony")), "integer"},
    {"Colony:totals", "What it has done since its founding. It is much quicker than its status and production.", totals,
     PHASE_READ, FIELDS(SELF("Colony")), "ColonyTotals"},
    {"Colony:buildings", "What stands there, the Mill first.", buildings, PHASE_READ, FIELDS(SELF("Colony")),
     "Building[]"},
    {"Colony:building", "The one on a tile, or `nil`.", building_at, PHASE_READ,
     FIELDS(SELF("Colony"), {"x", SCHEMA_INT}, {"y", SCHEMA_INT}), "Building?"},
    {"Colony:colonists", "Who lives there.", colonists, PHASE_READ, FIELDS(SELF("Colony")), "Colonist[]"},
    {"Colony:colonist", "One of them, with their story, or `nil`.", colonist_by_id, PHASE_READ,
     FIELDS(SELF("Colony"), {"id", SCHEMA_NAME}), "Colonist?"},
    {"Colony:production", "Its rates, going by the trips that are under way.", production, PHASE_READ,
     FIELDS(SELF("Colony")), "Production"},
    {"Colony:winter", "How much food it needs for the winter, and how much is missing.", winter, PHASE_READ,
     FIELDS(SELF("Colony")), "WinterOutlook"},
    {"Colony:belts", "Its conveyors.", belts, PHASE_READ, FIELDS(SELF("Colony")), "Belt[]"},
    {NULL},
};
