#include "game/colony/labour.h"

#include "features/world/reach.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/stock.h"
#include "game/colony/views.h"

/* Two harvests may come together, as honest ones do after a late message. */
enum { HARVESTS_AT_ONCE = 2 };

static Status harvest(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    const Colony *colony = here.colony;
    int32_t slot = view_slot(arg_text(call, "node"), colony->node_count);
    if (slot == NONE)
        return refuse(call, "no_such_node", "There is nothing to gather there.");
    const Node *node = &colony->nodes[slot];
    const NodeKind *kind = &colony->rules->nodes[node->kind];
    Value resource = v_text(colony->rules->resources[kind->resource].id), amount = v_int(kind->amount);
    const Resource *held = &colony->resources[kind->resource];
    int32_t before = held->stock;
    TRY(avatar_reach(call, here.avatar, node->x, node->y, 1, 1));
    TRY(colony_input(call, here.room, "gather", V_MAP({"node", v_int(slot)}, {"deliver_surplus", v_bool(true)})));
    TRY(cooldown_take(call, "colony.harvest", value_int(colony_config(call->version), "harvest_cooldown"),
                      HARVESTS_AT_ONCE));
    TRY(room_broadcast(call, here.room, "colony.gathered",
                       V_MAP({"player", v_text(call->player)}, {"node", arg(call, "node")}, {"resource", resource},
                             {"amount", amount})));
    TRY(news_tell(
        call, here.room, "gathered",
        V_MAP({"resource", resource}, {"amount", amount}, {"surplus", v_int(kind->amount - (held->stock - before))})));
    return call_return(call,
                       V_MAP({"resource", resource}, {"amount", amount}, {"left", v_int(colony->nodes[slot].left)}));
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
                       {"name", v_text(people_name(here.colony, colonist - here.colony->colonists))});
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

const Command LABOUR_COMMANDS[] = {
    {"colony.move", "Reports where the avatar has walked to, and how it is going on.", avatar_move,
     FIELDS(MOVE_FIELDS(COLONY_SIZE)), .transient = true, .needs_no_transaction = true},
    {"colony.harvest",
     "Gathers from a node that is within reach. What the Mill has no room for goes towards the next delivery.", harvest,
     FIELDS({"node", SCHEMA_NAME, "Its id."}), "`resource`, `amount`, `left`"},
    {"colony.upgrade_mill", "Buys the next size of storage.", upgrade_mill, NULL, "`capacity`"},
    {"colony.set_order", "Puts a resource on the standing order, so that what does not fit is delivered for XP.",
     set_order, FIELDS({"resource", SCHEMA_NAME}, {"on", SCHEMA_BOOL})},
    {"colony.assign_job", "Gives a colonist a job, from their next trip.", assign_job,
     FIELDS({"colonist", SCHEMA_NAME, "Their id."},
            {"at", SCHEMA_RECORD, "A tile of the workplace. Without it, they choose.", .fields = FIELDS(TILE_FIELDS),
             .optional = true})},
    {"colony.grant", "Gives a colony stock and XP.", admin_grant,
     FIELDS(COLONY_FIELD,
            {"stock", SCHEMA_MAP, "Negative to take.", 0, MAX_RESOURCES,
             .of = OF(SCHEMA_INT, .min = -MAX_STOCK, .max = MAX_STOCK), DEFAULT_EMPTY},
            {"xp", SCHEMA_INT, .max = MAX_STOCK, DEFAULT_INT(0)}),
     "`stock`, `level`", ADMIN},
    {NULL},
};
