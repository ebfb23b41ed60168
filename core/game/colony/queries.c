#include "game/colony/queries.h"

#include "features/looks/looks.h"
#include "game/colony/kinds.h"
#include "game/colony/sim/battle.h"
#include "game/colony/sim/forecast.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/needs.h"
#include "game/colony/sim/stock.h"
#include "game/colony/stories.h"
#include "game/colony/views.h"
#include "game/colony/webhook.h"
#include "kernel/time/time.h"

enum { TICKS_PER_HOUR = 3600 * ROOM_TICKS_PER_SECOND };

static Value time_of(const Room *room, int64_t tick)
{
    return time_to_script(colony_time_ms(room, tick));
}

static Value amounts_of(Arena *arena, const Colony *colony, const int32_t cost[MAX_RESOURCES], int32_t percent)
{
    Value amounts = V_EMPTY_MAP;
    for (int32_t i = 0; i < colony->rules.resource_count; i++)
        if ((int64_t)cost[i] * percent / 100)
            value_add(arena, &amounts, colony->rules.resources[i].id, v_int((int64_t)cost[i] * percent / 100));
    return amounts;
}

static Value loads_of(Arena *arena, const Colony *colony, const Load *loads, int count)
{
    Value amounts = V_EMPTY_MAP;
    for (int i = 0; i < count && loads[i].amount; i++)
        value_add(arena, &amounts, colony->rules.resources[loads[i].resource].id, v_int(loads[i].amount));
    return amounts;
}

static Status stock(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    return call_return(call, view_stock(call->arena, colony_of(room)));
}

static Status status(Call *call)
{
    Room *room;
    bool has_webhook;
    TRY(colony_open_self(call, &room));
    TRY(webhook_is_set(call, room->id, &has_webhook));
    const Colony *colony = colony_of(room);
    const Rules *rules = &colony->rules;
    const MillTier *tier = colony->tier + 1 < rules->tier_count ? &rules->tiers[colony->tier + 1] : NULL;
    Value upgrade = tier ? V_MAP({"capacity", v_int(tier->capacity)}, {"level", v_int(tier->level)},
                                 {"cost", amounts_of(call->arena, colony, tier->cost, 100)})
                         : V_NULL;
    int32_t reached = MIN(colony->level - 1, rules->level_count);
    return call_return(
        call,
        V_MAP({"time", time_of(room, colony->tick)}, {"level", v_int(colony->level)}, {"xp", v_int(colony->xp)},
              {"level_xp", v_int(reached ? rules->levels[reached - 1] : 0)},
              {"next_xp", reached < rules->level_count ? v_int(rules->levels[reached]) : V_NULL},
              {"population", v_int(colony_population(colony))}, {"beds", v_int(colony_beds(colony))},
              {"capacity", v_int(colony->capacity)}, {"upgrade", upgrade}, {"winter", v_bool(colony->winter)},
              {"season_ends_at", time_of(room, colony->season_ends_at)},
              {"winter_length", v_int(rules->winter_ticks / ROOM_TICKS_PER_SECOND)},
              {"visitor_at", guests_inn(colony) && colony->knock_at ? time_of(room, colony->knock_at) : V_NULL},
              {"raid_at", time_of(room, colony->raid_at)},
              {"raid_callers", value_get(value_get(colony_config(call->version), "raids"), "callers")},
              {"goblins", v_int(colony->battle.goblin_count ? colony->battle.goblin_count : battle_size(colony))},
              {"under_attack", v_bool(colony->battle.goblin_count)}, {"order_progress", v_int(colony->order_progress)},
              {"order_size", v_int(stock_order_size(colony))}, {"orders", v_int(colony->orders)},
              {"winters", v_int(colony->winters)}, {"raids_won", v_int(colony->raids_won)},
              {"raids_lost", v_int(colony->raids_lost)}, {"recruited", v_int(colony->recruited)},
              {"departed", v_int(colony->departed)}, {"has_webhook", v_bool(has_webhook)}));
}

static Value describe_building(Call *call, const Colony *colony, const Building *building)
{
    Arena *arena = call->arena;
    const BuildingKind *kind = kind_of(colony, building);
    int32_t slot = (int32_t)(building - colony->buildings);
    Value shown = view_building(arena, colony, building);
    value_add_all(arena, &shown,
                  V_MAP({"name", kinds_words(call, BUILDINGS, kind->id, "name")},
                        {"about", kinds_words(call, BUILDINGS, kind->id, "about")},
                        {"workers", v_int(colony_staff(colony, slot))}, {"seats", v_int(kind->workers)},
                        {"guard_post", v_bool(is_guard_post(kind))},
                        {"takes", loads_of(arena, colony, kind->inputs, MAX_INPUTS)},
                        {"makes", loads_of(arena, colony, &kind->output, 1)},
                        {"repair_cost", amounts_of(arena, colony, kind->cost, colony->rules.repair_percent)},
                        {"problem", v_text(kind->workers ? view_waiting(needs_obstacle(colony, slot)) : NULL)}));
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
    value_add(arena, &shown, "traits", kinds_traits_of(call, &colony->people[colonist - colony->colonists]));
    value_add(arena, &shown, "assigned", v_bool(colonist->pin != NONE));
    if (colonist->job != NONE)
        value_add(arena, &shown, "at",
                  value_copy(arena, V_MAP({"x", v_int(colony->buildings[colonist->job].x)},
                                          {"y", v_int(colony->buildings[colonist->job].y)})));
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

static Status production(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    const ResourceKind *kinds = colony->rules.resources;
    Forecast forecast = colony_forecast(colony, TICKS_PER_HOUR);
    Value rows = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->rules.resource_count; i++) {
        const Resource *held = &colony->resources[i];
        Value row = V_MAP({"id", v_text(kinds[i].id)}, {"stock", v_int(held->stock)}, {"made", v_int(forecast.made[i])},
                          {"used", v_int(forecast.used[i])}, {"total", v_int(held->made)},
                          {"value", v_int(kinds[i].value)}, {"ordered", v_bool(held->ordered)});
        if (kinds[i].defined)
            value_push(call->arena, &rows, value_copy(call->arena, row));
    }
    return call_return(
        call, V_MAP({"resources", rows},
                    {"food_lasts",
                     forecast.food_ticks == INT64_MAX ? V_NULL : v_int(forecast.food_ticks / ROOM_TICKS_PER_SECOND)},
                    {"bottleneck", v_text(view_waiting(forecast.bottleneck))}, {"stuck", v_int(forecast.stuck)},
                    {"needs", v_text(forecast.needs == NONE ? NULL : kinds[forecast.needs].id)}));
}

const Function COLONY_QUERIES[] = {
    {"Colony:stock", "What its Mill holds.", stock, PHASE_READ, FIELDS(SELF("Colony")), "table<string, integer>"},
    {"Colony:status", "How it is doing, and what is coming.", status, PHASE_READ, FIELDS(SELF("Colony")),
     "ColonyStatus"},
    {"Colony:buildings", "What stands there, the Mill first.", buildings, PHASE_READ, FIELDS(SELF("Colony")),
     "Building[]"},
    {"Colony:building", "The one on a tile, or `nil`.", building_at, PHASE_READ,
     FIELDS(SELF("Colony"), {"x", SCHEMA_INT}, {"y", SCHEMA_INT}), "Building?"},
    {"Colony:colonists", "Who lives there.", colonists, PHASE_READ, FIELDS(SELF("Colony")), "Colonist[]"},
    {"Colony:colonist", "One of them, with their story, or `nil`.", colonist_by_id, PHASE_READ,
     FIELDS(SELF("Colony"), {"id", SCHEMA_NAME}), "Colonist?"},
    {"Colony:production", "Its rates, going by the trips that are under way.", production, PHASE_READ,
     FIELDS(SELF("Colony")), "Production"},
    {NULL},
};

// clang-format off
#define WHOLE(name) {name, SCHEMA_INT}
#define AMOUNTS(name, doc) {name, SCHEMA_MAP, doc, .of = OF(SCHEMA_INT)}
#define WORDS {"name", SCHEMA_WORDS}, {"about", SCHEMA_WORDS}
#define REASON(name, doc) {name, SCHEMA_CHOICE, doc, .choices = REASONS, .optional = true}
#define PERSON {"id", SCHEMA_NAME}, {"name", SCHEMA_LINE}, {"appearance", APPEARANCE, .optional = true},                \
    {"traits", SCHEMA_LIST, .of = OF(SCHEMA_RECORD, .fields = FIELDS({"id", SCHEMA_NAME}, WORDS))}
#define NEEDS {"needs", SCHEMA_NAME, "The resource, for `no_input` and `mill_full`.", .optional = true}
// clang-format on

static const char *const REASONS[] = {"no_job", "no_path", "no_nodes", "no_input", "mill_full", "winter", NULL};

const Class COLONY_CLASSES[] = {
    {"Colony",
     "A town. In a catch-up, a listener finds it as it was at the event, and what the listener does to it happens "
     "then. Just after a long downtime, any other handler may find it in the past too: see its status's `time`.",
     FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_LINE}, OBJECT("founder", "Player", NULL),
            {"language", SCHEMA_NAME, "Such as `\"en\"`."})},
    {"ColonyStatus", "Times are as `gm.now()` counts.",
     FIELDS({"time", SCHEMA_NUMBER, "That it has reached."}, WHOLE("level"), WHOLE("xp"),
            {"level_xp", SCHEMA_INT, "That this level took."},
            {"next_xp", SCHEMA_INT, "That the next takes.", .optional = true}, WHOLE("population"), WHOLE("beds"),
            WHOLE("capacity"),
            {"upgrade", SCHEMA_RECORD, "The Mill's next.", .optional = true,
             .fields = FIELDS(WHOLE("capacity"), WHOLE("level"), AMOUNTS("cost", NULL))},
            {"winter", SCHEMA_BOOL}, {"season_ends_at", SCHEMA_NUMBER}, {"winter_length", SCHEMA_NUMBER, "In seconds."},
            {"visitor_at", SCHEMA_NUMBER, "When the next is due, if there is a tavern.", .optional = true},
            {"raid_at", SCHEMA_NUMBER}, {"raid_callers", SCHEMA_INT, "Members who must be there to call a raid early."},
            {"goblins", SCHEMA_INT, "In this raid, or the next."}, {"under_attack", SCHEMA_BOOL},
            WHOLE("order_progress"), WHOLE("order_size"), {"has_webhook", SCHEMA_BOOL},
            {"orders", SCHEMA_INT, "This and the rest count from the founding."}, WHOLE("winters"), WHOLE("raids_won"),
            WHOLE("raids_lost"), WHOLE("recruited"), WHOLE("departed"))},
    {"Building", "One that stands in a colony.",
     FIELDS({"kind", SCHEMA_NAME}, WORDS, WHOLE("x"), WHOLE("y"), WHOLE("width"), WHOLE("height"),
            {"damaged", SCHEMA_BOOL}, WHOLE("workers"), WHOLE("seats"),
            {"guard_post", SCHEMA_BOOL, "Its workers fight, and take nothing in peacetime."},
            AMOUNTS("takes", "On each trip."), AMOUNTS("makes", "On each trip."), AMOUNTS("repair_cost", NULL),
            REASON("problem", "Why nobody can work there."))},
    {"Colonist", "Someone who lives in a colony.",
     FIELDS(PERSON, {"lore", SCHEMA_LINE, "From `Colony:colonist` alone.", .optional = true}, {"hungry", SCHEMA_BOOL},
            {"job", SCHEMA_NAME, "A kind of building.", .optional = true},
            {"at", SCHEMA_RECORD, "Their workplace.", .optional = true, .fields = FIELDS(WHOLE("x"), WHOLE("y"))},
            {"assigned", SCHEMA_BOOL, "A player chose their job."}, REASON("waiting", "Why they are not working."),
            NEEDS, {"takes", SCHEMA_NAME, "What they carry out on this trip.", .optional = true},
            {"brings", SCHEMA_NAME, "And back.", .optional = true})},
    {"Visitor", "Someone who waits at a colony's tavern, and moves in once their quest is done.",
     FIELDS(PERSON, {"lore", SCHEMA_LINE, "Their story."}, {"plea", SCHEMA_LINE, "Why they ask what they do."},
            {"source", SCHEMA_NAME, "The provider that wrote them."}, OBJECT("quest", "VisitorQuest", NULL),
            {"progress", SCHEMA_INT, "Towards its amount."}, {"ready", SCHEMA_BOOL, "It is done, but there is no bed."},
            {"came_at", SCHEMA_NUMBER}, {"leaves_at", SCHEMA_NUMBER, "Unless they are ready."}, {"x", SCHEMA_NUMBER},
            {"y", SCHEMA_NUMBER})},
    {"VisitorQuest", "What a visitor asks for.",
     FIELDS({"type", SCHEMA_NAME, "`deliver`, `build`, `stockpile`, `survive_raid`, `population`, or a mod's."},
            {"target", SCHEMA_NAME, "A resource, or for `build` a kind of building.", .optional = true},
            WHOLE("amount"))},
    {"Production", "What a colony makes and uses.",
     FIELDS(
         {"resources", SCHEMA_LIST,
          .of = OF(SCHEMA_RECORD,
                   .fields = FIELDS({"id", SCHEMA_NAME}, WHOLE("stock"), {"made", SCHEMA_INT, "An hour."},
                                    {"used", SCHEMA_INT, "An hour."}, {"total", SCHEMA_INT, "Made by colonists, ever."},
                                    {"value", SCHEMA_INT, "Of one."}, {"ordered", SCHEMA_BOOL}))},
         {"food_lasts", SCHEMA_NUMBER, "Seconds, on the stock alone, if anyone lives there.", .optional = true},
         REASON("bottleneck", "What the most colonists wait for."), {"stuck", SCHEMA_INT, "How many do."}, NEEDS)},
    {NULL},
};
