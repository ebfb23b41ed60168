#include "game/colony/view_works.h"

#include "game/colony/sim/belts.h"
#include "game/colony/sim/caravans.h"
#include "game/colony/sim/march.h"
#include "game/colony/views.h"

static int32_t count_breaches(const Colony *colony)
{
    int32_t count = 0;
    for (int32_t i = 0; i < colony->battle->dent_count; i++)
        count += march_is_breached(colony, colony->battle->dents[i].tile);
    return count;
}

static Value view_walls(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        if (colony->walls[tile])
            value_push(arena, &list,
                       value_copy(arena, V_LIST(v_int(tile % COLONY_SIZE), v_int(tile / COLONY_SIZE),
                                                v_text(wall_kind(colony, tile)->id),
                                                v_bool(march_is_breached(colony, tile)))));
    return list;
}

static Value view_belts(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    EACH_BELT(const Belt, belt, colony)
    {
        Value tiles = V_EMPTY_LIST;
        for (const int16_t *tile = belt->tiles; tile < belt->tiles + belt->length; tile++)
            value_push(arena, &tiles,
                       value_copy(arena, V_LIST(v_int(*tile % COLONY_SIZE), v_int(*tile / COLONY_SIZE))));
        Value shown = V_MAP({"id", view_id(arena, belt - colony->belts)},
                            {"kind", v_text(colony->rules->buildings[belt->kind].id)},
                            {"resource", v_text(colony->rules->resources[belt->resource].id)}, {"tiles", tiles},
                            {"step_ticks", v_int(belts_step_ticks(colony, belt))}, {"drains", v_bool(belt->drains)});
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

/* Goods that have only moved on are no news, since a client moves them itself. */
static Value view_belt_goods(Arena *arena, const Colony *colony, const Colony *old)
{
    Value list = V_EMPTY_LIST;
    EACH_BELT(const Belt, belt, colony)
    {
        if (old && belts_goods_now(colony, &old->belts[belt - colony->belts]) == belts_goods_now(colony, belt))
            continue;
        Value places = V_EMPTY_LIST;
        for (uint64_t goods = belts_goods_now(colony, belt); goods; goods &= goods - 1)
            value_push(arena, &places, v_int(__builtin_ctzll(goods)));
        value_push(arena, &list,
                   value_copy(arena, V_MAP({"id", view_id(arena, belt - colony->belts)}, {"tick", v_int(colony->tick)},
                                           {"places", places})));
    }
    return list;
}

static bool belts_differ(const Colony *colony, const Colony *old)
{
    for (int32_t slot = 0; slot < MAX_BELTS; slot++) {
        const Belt *now = &colony->belts[slot], *then = &old->belts[slot];
        if (now->length != then->length ||
            (now->length &&
             (now->drains != then->drains || belts_step_ticks(colony, now) != belts_step_ticks(old, then))))
            return true;
    }
    return false;
}

static Value view_depots(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    EACH_DEPOT(const Depot, depot, colony)
    {
        const Building *building = &colony->buildings[depot->building];
        Value shown = V_MAP({"x", v_int(building->x)}, {"y", v_int(building->y)},
                            {"stock", view_amounts(arena, colony, depot->held, 100)},
                            {"road", v_bool(colony->ways.links[depot->building].road_stand != NONE)});
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

static Value view_caravan(Arena *arena, const Colony *colony)
{
    if (!caravans_here(colony))
        return v_bool(false);
    /* With its ox, it is three tiles long. */
    Point place = view_place_before(colony, caravans_market(colony), 0, 1);
    return value_copy(arena, V_MAP({"kind", v_text(caravans_here(colony)->id)}, {"x", v_number(place.x)},
                                   {"y", v_number(place.y)}, {"leaves_at", v_int(colony->trade.leaves_at)}));
}

void view_add_works(Arena *arena, Value *changes, const Colony *colony, const Colony *old, bool built)
{
    bool relaid = !old || belts_differ(colony, old);
    Value goods = view_belt_goods(arena, colony, relaid ? NULL : old);
    if (!old || memcmp(colony->walls, old->walls, COLONY_TILES) != 0 || count_breaches(colony) != count_breaches(old))
        value_add(arena, changes, "walls", view_walls(arena, colony));
    if (relaid)
        value_add(arena, changes, "belts", view_belts(arena, colony));
    if (!old || goods.count)
        value_add(arena, changes, "belt_goods", goods);
    if (!old || built || memcmp(colony->depots, old->depots, MAX_DEPOTS * sizeof(Depot)) != 0)
        value_add(arena, changes, "depots", view_depots(arena, colony));
    if (!old || built || colony->trade.leaves_at != old->trade.leaves_at)
        value_add(arena, changes, "caravan", view_caravan(arena, colony));
}
