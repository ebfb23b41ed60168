#include "game/colony/view_changes.h"

#include "game/colony/view_battle.h"
#include "game/colony/view_walker.h"
#include "game/colony/view_works.h"
#include "game/colony/views.h"

static Value view_buildings(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    EACH_BUILDING (const Building, building, colony)
        value_push(arena, &list, view_building(arena, colony, building));
    return list;
}

static bool buildings_differ(const Colony *colony, const Colony *before)
{
    if (colony->building_slots != before->building_slots)
        return true;
    for (int32_t slot = 0; slot < colony->building_slots; slot++)
        if (memcmp(&colony->buildings[slot], &before->buildings[slot], offsetof(Building, next_node)) != 0)
            return true;
    return false;
}

static Value view_roads(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        if (has_road(colony, tile))
            value_push(arena, &list, value_copy(arena, V_LIST(v_int(tile % COLONY_SIZE), v_int(tile / COLONY_SIZE))));
    return list;
}

/* A tree stands until whoever has set out for its last harvest is done. */
static int32_t shown_left(const Colony *colony, int32_t slot)
{
    const Node *node = &colony->nodes[slot];
    return !node->left && colony->tick < node_gone_at(node) ? 1 : node_left(colony, node);
}

static Value view_nodes(Arena *arena, const Colony *colony, const Colony *before)
{
    Value list = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->node_count; i++) {
        const Node *node = &colony->nodes[i];
        if (before && i < before->node_count && shown_left(before, i) == shown_left(colony, i))
            continue;
        Value shown = V_MAP({"id", view_id(arena, i)}, {"kind", v_text(colony->rules->nodes[node->kind].id)},
                            {"x", v_int(node->x)}, {"y", v_int(node->y)}, {"left", v_int(shown_left(colony, i))});
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

static bool guests_differ(const Colony *colony, const Colony *before)
{
    for (int32_t seat = 0; seat < MAX_GUESTS; seat++)
        if (colony->guests[seat].id != before->guests[seat].id ||
            colony->guests[seat].ready != before->guests[seat].ready)
            return true;
    return false;
}

static Value view_guests(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    EACH_GUEST (const Guest, guest, colony)
        value_push(arena, &list, view_guest(arena, colony, guest));
    return list;
}

static bool colonist_differs(const Colonist *now, const Colonist *then)
{
    bool same_wait = now->waiting && now->waiting == then->waiting && now->needs == then->needs;
    return now->id != then->id || now->job != then->job || colonist_is_hungry(now) != colonist_is_hungry(then) ||
           now->fit.is_up != then->fit.is_up || now->fit.meal_percent != then->fit.meal_percent ||
           (!same_wait && now->due != then->due);
}

static Value view_colonists(Arena *arena, const Colony *colony, const Colony *before)
{
    Value list = V_EMPTY_LIST;
    EACH_COLONIST (const Colonist, colonist, colony)
        if (!before || colonist - colony->colonists >= before->colonist_slots ||
            colonist_differs(colonist, &before->colonists[colonist - colony->colonists]))
            value_push(arena, &list, view_walker(arena, colony, colonist));
    return list;
}

static void add_figures(Arena *arena, Value *changes, const Colony *colony, const Colony *old)
{
    bool stock_differs = !old || colony->inputs != old->inputs;
    for (int32_t i = 0; !stock_differs && i < MAX_RESOURCES; i++)
        stock_differs = colony->resources[i].stock != old->resources[i].stock;
    if (stock_differs)
        value_add(arena, changes, "stock", view_stock(arena, colony));
    if (!old || colony->capacity != old->capacity)
        value_add(arena, changes, "capacity", v_int(colony->capacity));
    if (!old || colony->level != old->level)
        value_add(arena, changes, "level", v_int(colony->level));
    if (!old || colony->xp != old->xp)
        value_add(arena, changes, "xp", v_int(colony->xp));
    if (!old || colony_beds(colony) != colony_beds(old))
        value_add(arena, changes, "beds", v_int(colony_beds(colony)));
    if (!old || colony->winter != old->winter)
        value_add(arena, changes, "winter", v_bool(colony->winter));
    if (!old || colony_is_night(colony, colony->tick) != colony_is_night(old, old->tick))
        value_add(arena, changes, "night", v_bool(colony_is_night(colony, colony->tick)));
    if (!old || colony->raids_won != old->raids_won)
        value_add(arena, changes, "raids_won", v_int(colony->raids_won));
}

Value view_changes(Arena *arena, const Colony *colony, const Colony *before, bool everything)
{
    const Colony *old = everything ? NULL : before;
    bool built = !old || buildings_differ(colony, old),
         paved = !old || memcmp(colony->roads, old->roads, sizeof *colony->roads) != 0,
         walled = !old || memcmp(colony->walls, old->walls, COLONY_TILES) != 0;
    bool battle_turned = !old || !colony->battle->goblin_count != !old->battle->goblin_count;
    Value changes = V_EMPTY_MAP, gone = V_EMPTY_LIST, nodes = view_nodes(arena, colony, old);
    Value colonists = view_colonists(arena, colony,
                                     built || paved || walled || battle_turned ||
                                             colony->ways.draining_belts != old->ways.draining_belts ||
                                             colony->ways.feeding_belts != old->ways.feeding_belts
                                         ? NULL
                                         : old);
    for (int32_t slot = 0; before && slot < before->colonist_slots; slot++)
        if (before->colonists[slot].id && before->colonists[slot].id != colony->colonists[slot].id)
            value_push(arena, &gone, view_id(arena, before->colonists[slot].id));

    value_add(arena, &changes, "tick", v_int(colony->tick));
    add_figures(arena, &changes, colony, old);
    if (built)
        value_add(arena, &changes, "buildings", view_buildings(arena, colony));
    if (paved)
        value_add(arena, &changes, "roads", view_roads(arena, colony));
    view_add_works(arena, &changes, colony, old, built || paved);
    if (!old || nodes.count)
        value_add(arena, &changes, "nodes", nodes);
    if (!old || colonists.count)
        value_add(arena, &changes, "colonists", colonists);
    if (built || walled || guests_differ(colony, old))
        value_add(arena, &changes, "visitors", view_guests(arena, colony));
    if (gone.count)
        value_add(arena, &changes, "gone", gone);
    if (battle_turned || colony->battle->goblin_count)
        value_add(arena, &changes, "battle", view_battle(arena, colony, before && before->tick != colony->tick));
    return changes;
}
