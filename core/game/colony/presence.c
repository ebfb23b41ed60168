#include "game/colony/presence.h"

#include "features/world/whereabouts.h"
#include "kernel/time/timers.h"
#include "session/deferred.h"
#include "session/session.h"

enum { SPAWN_PLACES = 8 };
/* One whose connection ended longer ago than this starts at the Mill. */
#define RETURN_WITHIN_MS (30 * MINUTE_MS)

Status presence_here(Call *call, Here *here)
{
    TRY(avatar_require(call, &COLONY_ROOM, &here->avatar));
    here->room = here->avatar->room;
    here->colony = colony_of(here->room);
    return COLONY_ROOM.advance(call, here->room);
}

Status presence_as_founder(Call *call, Here *here, Roster *roster)
{
    TRY(presence_here(call, here));
    return roster_load_founded(call, here->room->id, roster);
}

Status presence_evict(Call *call, const Room *room, const char *player)
{
    const Avatar *avatar = avatar_of(call->host, player);
    if (!avatar || avatar->room != room)
        return OK;
    Call theirs = *call;
    theirs.player = player;
    TRY(avatar_leave(&theirs));
    return call_send(call, player, "colony.removed", V_MAP({"colony", v_text(room->id)}));
}

Status presence_tell_members(Call *call, const Room *room, const Roster *roster)
{
    Value members;
    TRY(roster_members(call, roster, &members));
    return room_broadcast(call, room, "colony.changed",
                          V_MAP({"tick", v_int(colony_of(room)->tick)}, {"name", v_text(roster->name)},
                                {"founder", v_text(roster->founder)}, {"members", members}));
}

/* Each member has a place of their own, in front of the Mill. */
static Point spawn_point(const Call *call, const Roster *roster, const Building *mill)
{
    static const double ACROSS[SPAWN_PLACES] = {0, -1, 1, -2, 2, -3, 3, -4};
    uint32_t place = 0;
    while (!text_equal(roster->members.items[place].text, call->player))
        place++;
    return (Point){mill->x + mill->width / 2.0 + ACROSS[place % SPAWN_PLACES], mill->y + mill->height + 1};
}

/* Gives its roster too. */
static Status describe(Call *call, Room *room, Roster *roster)
{
    const Colony *colony = colony_of(room);
    Value members;
    TRY(roster_load_own(call, room->id, roster));
    TRY(roster_members(call, roster, &members));
    Value door = V_MAP({"x", v_int(colony->ways.door % COLONY_SIZE)}, {"y", v_int(colony->ways.door / COLONY_SIZE)});
    TRY(call_return(call, V_MAP({"colony", v_text(room->id)}, {"name", v_text(roster->name)},
                                {"founder", v_text(roster->founder)}, {"members", members},
                                {"seed", v_int(colony->seed)}, {"size", v_int(COLONY_SIZE)}, {"door", door},
                                {"founded_ms", v_int(colony_time_ms(room, 0))})));
    EACH_ENTRY (field, view_whole(call, &colonies_of(call->host)->views, room->id, colony))
        TRY(call_add(call, field->key, field->value));
    return OK;
}

static Status arrive(Call *call, Room *room)
{
    Roster roster;
    TRY(describe(call, room, &roster));
    TRY(call_send(call, call->player, "colony.map", call->result));
    Whereabouts was;
    TRY(whereabouts_load(call, &was));
    bool returns = text_equal(was.room, room->id) && call->now_ms - was.since_ms <= RETURN_WITHIN_MS;
    return avatar_enter(call, room, returns ? was.at : spawn_point(call, &roster, colony_of(room)->buildings));
}

/* Due at the start of time, so that a player who is waiting comes before colonies that nobody waits for. The key
 * begins with the colony, so that its members are answered in a row and share one encoding of its map. */
static Status ask_again(Call *call, const char *ticket, Value request)
{
    const char *key = arena_format(call->arena, "%s.%s", value_text(request, "colony"), ticket);
    return timer_set(call, "colony.answer", key, 0, request);
}

/* One who is not connected is only shown it. */
static Status enter_or_show(Call *call, Room *room, bool enters)
{
    return enters && session_of(call->host, call->player) ? arrive(call, room) : describe(call, room, &(Roster){NULL});
}

static Status when_caught_up(Call *call, Room *room, bool enters)
{
    if (!colony_is_behind(call, room))
        return enter_or_show(call, room, enters);
    const char *ticket;
    TRY(deferred_begin(call, TICKET_SURVIVES_RESTART, &ticket));
    return ask_again(call, ticket,
                     V_MAP({"colony", v_text(room->id)}, {"player", v_text(call->player)}, {"enters", v_bool(enters)}));
}

Status presence_enter(Call *call, Room *room)
{
    return when_caught_up(call, room, true);
}

Status presence_show(Call *call, Room *room)
{
    return when_caught_up(call, room, false);
}

static Status answer(Call *call)
{
    return enter_or_show(call, call_data(call, Room), value_bool(call->args, "enters"));
}

Status presence_answer(Call *call)
{
    const char *ticket = call->timer->key + strlen(call->timer->key) - (ID_SIZE - 1);
    Room *room;
    Status opened = room_open(call, &COLONY_ROOM, arg_text(call, "colony"), &room);
    if (opened.error)
        return status_is(opened, "no_such_room") ? deferred_settle(call, ticket, opened, V_NULL) : opened;
    if (colony_is_behind(call, room))
        return ask_again(call, ticket, call->args);
    Call theirs = *call;
    theirs.player = arg_text(call, "player");
    theirs.data = CALL_DATA(Room, room);
    Status status = call_attempt(&theirs, answer);
    return deferred_settle(call, ticket, status, theirs.result);
}
