#include "game/colony/api.h"

#include "game/colony/room.h"
#include "game/colony/roster.h"
#include "game/colony/views.h"
#include "host/players/accounts.h"
#include "host/wire/session.h"
#include "host/world/avatars.h"

static Status open_self(Call *call, Room **room)
{
    const char *id = value_text(arg(call, "self"), "id");
    return room_open(call, &COLONY_ROOM, id ? id : "", room);
}

static Status find(Call *call, const char *id, Value *colony)
{
    Roster roster;
    Status status = roster_load(call, id, &roster);
    if (status.error)
        return status_is(status, "no_such_room") ? OK : status;
    return roster_object(call, &roster, colony);
}

static Status lua_colony(Call *call)
{
    return find(call, arg_text(call, "id"), &call->result);
}

static Status player_colony(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    tx_note_read(call->tx, &PRESENCE, player);
    const Avatar *avatar = avatar_of(call->host, player);
    return avatar ? find(call, avatar->room->id, &call->result) : OK;
}

static Status player_colonies(Call *call)
{
    const char *player;
    Value ids;
    TRY(player_argument(call, "self", &player));
    TRY(roster_colonies(call, player, &ids));
    call->result = V_EMPTY_LIST;
    EACH_ITEM (id, ids) {
        Value colony = V_NULL;
        TRY(find(call, id->text, &colony));
        value_push(call->arena, &call->result, colony);
    }
    return OK;
}

static Status members(Call *call)
{
    Roster roster;
    TRY(roster_load(call, value_text(arg(call, "self"), "id"), &roster));
    return roster_members(call, &roster, &call->result);
}

static Status room_of(Call *call)
{
    Room *room;
    TRY(open_self(call, &room));
    return call_return(call, room_object(call->arena, room));
}

static Status stock(Call *call)
{
    Room *room;
    TRY(open_self(call, &room));
    return call_return(call, view_stock(call->arena, colony_of(room)));
}

static Status buildings(Call *call)
{
    Room *room;
    TRY(open_self(call, &room));
    return call_return(call, view_buildings(call->arena, colony_of(room)));
}

static Status add_stock(Call *call, int64_t amount)
{
    Room *room;
    TRY(open_self(call, &room));
    return colony_input(
        call, room, V_MAP({"type", v_text("stock")}, {"resource", arg(call, "resource")}, {"amount", v_int(amount)}));
}

static Status give(Call *call)
{
    return add_stock(call, arg_int(call, "amount"));
}

static Status spend(Call *call)
{
    return add_stock(call, -arg_int(call, "amount"));
}

static const Schema STOCK_CHANGE[] = {
    SELF("Colony"), {"resource", SCHEMA_NAME}, {"amount", SCHEMA_INT, .max = MAX_STOCK}, {NULL}};

const Function COLONY_FUNCTIONS[] = {
    {"colony", "Finds a colony, or gives `nil`.", lua_colony, PHASE_READ,
     FIELDS({"id", SCHEMA_NAME, "The same as its room's."}), "Colony?"},
    {"Player:colony", "The colony that they are in now, or `nil`.", player_colony, PHASE_READ, FIELDS(SELF("Player")),
     "Colony?"},
    {"Player:colonies", "The colonies that they are a member of.", player_colonies, PHASE_READ, FIELDS(SELF("Player")),
     "Colony[]"},
    {"Colony:members", "Its members, online or not.", members, PHASE_READ, FIELDS(SELF("Colony")), "Player[]"},
    {"Colony:room", "Its room, for tiles and props.", room_of, PHASE_READ, FIELDS(SELF("Colony")), "Room"},
    {"Colony:stock", "What its Mill holds.", stock, PHASE_READ, FIELDS(SELF("Colony")), "table<string, integer>"},
    {"Colony:buildings", "What stands there, the Mill first.", buildings, PHASE_READ, FIELDS(SELF("Colony")),
     "Building[]"},
    {"Colony:give", "Adds to its stock.", give, PHASE_WRITE, STOCK_CHANGE},
    {"Colony:spend", "Takes from its stock, or refuses with `not_enough`.", spend, PHASE_WRITE, STOCK_CHANGE},
    {NULL},
};

const Class COLONY_CLASSES[] = {
    {"Colony", "A town.", FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_LINE}, OBJECT("founder", "Player", NULL))},
    {"Building", "One that stands in a colony.",
     FIELDS({"kind", SCHEMA_NAME}, {"x", SCHEMA_INT}, {"y", SCHEMA_INT}, {"width", SCHEMA_INT},
            {"height", SCHEMA_INT})},
    {NULL},
};
