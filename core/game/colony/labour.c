#include "game/colony/labour.h"

#include "features/world/props.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/sim/stock.h"
#include "game/colony/views.h"

#include <math.h>

enum { HARVESTS_AT_ONCE = 2, MAX_ROAD_TILES = 128 };

static bool is_by_road(const Colony *colony, Point at)
{
    for (int32_t i = 0; i < 9; i++) {
        Area near = {(int32_t)floor(at.x) + i % 3 - 1, (int32_t)floor(at.y) + i / 3 - 1, 1, 1};
        if (area_is_on_map(near) && colony->roads[tile_of(near.x, near.y)])
            return true;
    }
    return false;
}

static Status move(Call *call)
{
    Avatar *avatar;
    TRY(avatar_require(call, &COLONY_ROOM, &avatar));
    Value config = colony_config(call->version);
    Point to = {arg_number(call, "x"), arg_number(call, "y")};
    double boost = is_by_road(colony_of(avatar->room), to) ? value_number(config, "road_speed") : 1;
    return avatar_walk(call, avatar, value_number(config, "walk_speed") * boost, COLONY_SIZE);
}

/* Two may come together, as honest ones do after a late message. */
static bool has_rested(Call *call, Avatar *avatar)
{
    double cooldown_ms = value_number(colony_config(call->version), "harvest_cooldown");
    return cooldown_ms == 0 || bucket_take(&avatar->effort, (Rate){1000 / cooldown_ms, HARVESTS_AT_ONCE},
                                           clock_steady_ms(&call->host->clock));
}

static Status harvest(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    const Colony *colony = here.colony;
    int32_t slot = view_slot(arg_text(call, "node"), colony->node_count);
    if (slot == NONE)
        return refuse(call, "no_such_node", "There is nothing to gather there.");
    const Node *node = &colony->nodes[slot];
    const NodeKind *kind = &colony->rules.nodes[node->kind];
    Value resource = v_text(colony->rules.resources[kind->resource].id), amount = v_int(kind->amount);
    const Resource *held = &colony->resources[kind->resource];
    int32_t before = held->stock;
    TRY(avatar_reach(call, here.avatar, node->x, node->y, 1, 1));
    TRY(colony_input(call, here.room, "gather", V_MAP({"node", v_int(slot)}, {"deliver_surplus", v_bool(true)})));
    if (!has_rested(call, here.avatar))
        return refuse(call, "too_soon", "Catch your breath first.");
    TRY(room_broadcast(call, here.room, "colony.gathered",
                       V_MAP({"player", v_text(call->player)}, {"node", arg(call, "node")}, {"resource", resource},
                             {"amount", amount})));
    TRY(news_tell(
        call, here.room, "gathered",
        V_MAP({"resource", resource}, {"amount", amount}, {"surplus", v_int(kind->amount - (held->stock - before))})));
    return call_return(call, V_MAP({"resource", resource}, {"amount", amount}, {"left", v_int(node->left)}));
}

static int32_t count_roads(const Colony *colony)
{
    int32_t count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        count += colony->roads[tile];
    return count;
}

static Status pave(Call *call, const Here *here, Value wanted)
{
    Value tiles = V_EMPTY_LIST, prop;
    EACH_ITEM (tile, wanted) {
        TRY(prop_at(call, here->room, value_int(*tile, "x"), value_int(*tile, "y"), 1, 1, &prop));
        if (prop.type == VALUE_NULL)
            value_push(call->arena, &tiles, *tile);
    }
    int32_t before = count_roads(here->colony);
    TRY(colony_input(call, here->room, "pave", V_MAP({"tiles", tiles})));
    TRY(call_add(call, "tiles", v_int(count_roads(here->colony) - before)));
    return news_tell(call, here->room, "paved", call->result);
}

static Status place_road(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return pave(call, &here, arg(call, "tiles"));
}

static Status place_building(Call *call)
{
    Here here;
    Value prop;
    TRY(presence_here(call, &here));
    if (text_equal(arg_text(call, "kind"), ROAD))
        return pave(call, &here, V_LIST(call->args));
    TRY(colony_input(call, here.room, "build", call->args));
    const Building *built = colony_building_at(here.colony, arg_int(call, "x"), arg_int(call, "y"));
    TRY(prop_at(call, here.room, built->x, built->y, built->width, built->height, &prop));
    if (prop.type != VALUE_NULL)
        return refuse(call, "blocked", "There is no room for that there.");
    return news_tell(call, here.room, "built", call->args);
}

static Status take_down(Call *call, const Here *here, Value area)
{
    const Building *before =
        (const Building *)arena_copy(call->arena, here->colony->buildings, sizeof here->colony->buildings);
    int32_t roads = count_roads(here->colony);
    TRY(colony_input(call, here->room, "demolish", area));
    Value kinds = V_EMPTY_LIST;
    for (int32_t slot = 0; slot < MAX_BUILDINGS; slot++)
        if (before[slot].stands && !here->colony->buildings[slot].stands)
            value_push(call->arena, &kinds, v_text(kind_of(here->colony, &before[slot])->id));
    TRY(call_return(call, V_MAP({"kinds", kinds}, {"tiles", v_int(roads - count_roads(here->colony))})));
    return news_tell(call, here->room, "demolished", call->result);
}

static Status demolish(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return take_down(call, &here,
                     V_MAP({"x", arg(call, "x")}, {"y", arg(call, "y")}, {"width", v_int(1)}, {"height", v_int(1)}));
}

static Status demolish_area(Call *call)
{
    Here here;
    TRY(presence_as_founder(call, &here, &(Roster){NULL}));
    return take_down(call, &here, call->args);
}

static Status repair(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(colony_input(call, here.room, "repair", call->args));
    const Building *building = colony_building_at(here.colony, arg_int(call, "x"), arg_int(call, "y"));
    return news_tell(call, here.room, "repaired",
                     V_MAP({"kind", v_text(kind_of(here.colony, building)->id)}, {"x", v_int(building->x)},
                           {"y", v_int(building->y)}));
}

static Status upgrade_mill(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(colony_input(call, here.room, "upgrade", V_EMPTY_MAP));
    TRY(call_add(call, "capacity", v_int(here.colony->capacity)));
    return news_tell(call, here.room, "upgraded", call->result);
}

static Status set_order(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(colony_input(call, here.room, "order", call->args));
    return news_tell(call, here.room, "order_changed", call->args);
}

static Status assign_job(Call *call)
{
    Here here;
    Value input = value_copy(call->arena, arg(call, "at").type == VALUE_MAP ? arg(call, "at") : V_EMPTY_MAP);
    int32_t id = view_slot(arg_text(call, "colonist"), INT32_MAX);
    value_add(call->arena, &input, "colonist", v_int(id));
    TRY(presence_here(call, &here));
    TRY(colony_input(call, here.room, "assign", input));
    const Colonist *colonist = colony_colonist(here.colony, id);
    Value told = V_MAP({"colonist", view_id(call->arena, id)},
                       {"name", v_text(here.colony->people[colonist - here.colony->colonists].name)});
    if (colonist->pin != NONE)
        value_add(call->arena, &told, "kind", v_text(kind_of(here.colony, &here.colony->buildings[colonist->pin])->id));
    return news_tell(call, here.room, "assigned", told);
}

static Status admin_grant(Call *call)
{
    Room *room;
    TRY(room_open(call, &COLONY_ROOM, arg_text(call, "colony"), &room));
    EACH_ENTRY (given, arg(call, "stock"))
        TRY(colony_input(call, room, "stock", V_MAP({"resource", v_text(given->key)}, {"amount", given->value})));
    if (arg_int(call, "xp"))
        TRY(colony_input(call, room, "xp", V_MAP({"amount", arg(call, "xp")})));
    return call_return(
        call, V_MAP({"stock", view_stock(call->arena, colony_of(room))}, {"level", v_int(colony_of(room)->level)}));
}

// clang-format off
#define TILE {"x", SCHEMA_INT, .max = COLONY_SIZE - 1}, {"y", SCHEMA_INT, .max = COLONY_SIZE - 1}
// clang-format on

const Command LABOUR_COMMANDS[] = {
    {"colony.move", "Reports where the avatar has walked to, and how it is going on.", move,
     FIELDS({"x", SCHEMA_NUMBER, .max = COLONY_SIZE}, {"y", SCHEMA_NUMBER, .max = COLONY_SIZE},
            {"vx", SCHEMA_NUMBER, "In tiles a second.", -1000, 1000, .optional = true},
            {"vy", SCHEMA_NUMBER, NULL, -1000, 1000, .optional = true},
            {"epoch", SCHEMA_INT, "From the latest `avatar.placed`.", .optional = true}),
     .transient = true},
    {"colony.harvest",
     "Gathers from a node that is within reach. What the Mill has no room for goes towards the next delivery.", harvest,
     FIELDS({"node", SCHEMA_NAME, "Its id."}), "`resource`, `amount`, `left`"},
    {"colony.place_building", "Builds with its north-west corner on this tile, and pays from the stock.",
     place_building, FIELDS({"kind", SCHEMA_NAME, "Such as `\"house\"`."}, TILE)},
    {"colony.place_road", "Lays road on those of these tiles that are free.", place_road,
     FIELDS({"tiles", SCHEMA_LIST, .min = 1, .max = MAX_ROAD_TILES, .of = OF(SCHEMA_RECORD, .fields = FIELDS(TILE))}),
     "`tiles`, how many"},
    {"colony.demolish", "Takes down the building or road on a tile, for part of its cost.", demolish, FIELDS(TILE),
     "`kinds`, `tiles`"},
    {"colony.demolish_area", "For the founder: takes down all that touches an area, but the Mill.", demolish_area,
     FIELDS(TILE, {"width", SCHEMA_INT, .min = 1, .max = COLONY_SIZE},
            {"height", SCHEMA_INT, .min = 1, .max = COLONY_SIZE}),
     "`kinds`, `tiles`"},
    {"colony.repair", "Repairs the building on a tile.", repair, FIELDS(TILE)},
    {"colony.upgrade_mill", "Buys the next size of storage.", upgrade_mill, NULL, "`capacity`"},
    {"colony.set_order", "Puts a resource on the standing order, so that what does not fit is delivered for XP.",
     set_order, FIELDS({"resource", SCHEMA_NAME}, {"on", SCHEMA_BOOL})},
    {"colony.assign_job", "Gives a colonist a job, from their next trip.", assign_job,
     FIELDS({"colonist", SCHEMA_NAME, "Their id."},
            {"at", SCHEMA_RECORD, "A tile of the workplace. Without it, they choose.", .fields = FIELDS(TILE),
             .optional = true})},
    {"colony.grant", "Gives a colony stock and XP.", admin_grant,
     FIELDS(COLONY_FIELD,
            {"stock", SCHEMA_MAP, "Negative to take.", 0, MAX_RESOURCES,
             .of = OF(SCHEMA_INT, .min = -MAX_STOCK, .max = MAX_STOCK), DEFAULT_EMPTY},
            {"xp", SCHEMA_INT, .max = MAX_STOCK, DEFAULT_INT(0)}),
     "`stock`, `level`", ADMIN},
    {NULL},
};
