#include "game/quarry/visits.h"

#include "game/golem/places.h"
#include "game/quarry/miner.h"
#include "game/quarry/scene.h"
#include "game/quarry/settings.h"
#include "game/quarry/theft.h"
#include "session/accounts.h"
#include "session/session.h"

/* Instances have lasting ids, so the props that a mod places in one are there when it opens again. */
static Room *first_with_a_free_base(Call *call)
{
    for (int number = 1;; number++) {
        const char *name = arena_format(call->arena, "quarry %d", number);
        const char *id = id_of(call->arena, name, strlen(name));
        Room *room = room_in_memory(call->host, id) ? room_in_memory(call->host, id) : room_add(call, &QUARRY_ROOM, id);
        room->stored = true;
        if (quarry_base_of(room->state, ""))
            return room;
    }
}

static Status friends_room(Call *call, Room **room)
{
    const char *friend;
    Stand stand;
    TRY(player_find(call, arg_text(call, "friend"), &friend));
    if (!quarry_find(call->host, friend, &stand))
        return refuse(call, "friend_absent", "That player is not in the quarry.");
    if (!quarry_base_of(stand.quarry, "") && !quarry_base_of(stand.quarry, call->player))
        return refuse(call, "quarry_full", "Every base in that player's quarry is taken.");
    *room = stand.room;
    return OK;
}

static Status send_map(Call *call, const Room *room)
{
    TRY(scene_map(call, room, &call->result));
    return call_send(call, call->player, "quarry.map", call->result);
}

static Status vacate(Call *call, Room *room)
{
    Quarry *quarry = room->state;
    int64_t base = quarry_base_of(quarry, call->player);
    Golem carried;
    if (!base)
        return OK;
    TRY(theft_abandon(call, room, base));
    TRY(place_in_hand(call, call->player, &carried));
    if (carried.uid)
        TRY(place_put_back(call, &carried));
    room_change(call, room);
    quarry->seats[base - 1] = (Seat){0};
    return scene_tell_base(call, room, base);
}

static Status note_visit(Call *call)
{
    Miner miner;
    TRY(miner_load(call, call->player, &miner));
    if (miner.has_visited)
        return OK;
    miner.has_visited = true;
    miner.protected_until_ms = call->now_ms + value_as_int(quarry_theft_setting(call->version, "protection"));
    return miner_save(call, call->player, &miner);
}

static Status arrive(Call *call, Room *room)
{
    Quarry *quarry = room->state;
    int64_t base = quarry_base_of(quarry, "");
    Plot plot = layout_base(base);
    TRY(QUARRY_ROOM.advance(call, room));
    TRY(note_visit(call));
    room_change(call, room);
    TEXT_STORE(quarry->seats[base - 1].player, call->player);
    TRY(scene_tell_base(call, room, base));
    TRY(send_map(call, room));
    return avatar_enter(call, room, (Point){(double)plot.x + (double)plot.width / 2, (double)plot.y + 0.4});
}

/* Entering the instance that one is in moves nobody, or it would carry a thief home. */
static Status enter(Call *call)
{
    Stand stand;
    bool inside = quarry_find(call->host, call->player, &stand);
    Room *room = inside ? stand.room : NULL;
    if (value_has(call->args, "friend"))
        TRY(friends_room(call, &room));
    if (inside && room == stand.room)
        return scene_map(call, room, &call->result);
    TRY(avatar_leave(call));
    if (inside)
        TRY(vacate(call, stand.room));
    return arrive(call, room ? room : first_with_a_free_base(call));
}

static Status show(Call *call)
{
    Stand stand;
    TRY(quarry_require(call, &stand));
    TRY(QUARRY_ROOM.advance(call, stand.room));
    return scene_map(call, stand.room, &call->result);
}

static Status move(Call *call)
{
    Stand stand;
    TRY(quarry_require(call, &stand));
    TRY(avatar_move(call));
    return theft_follow(call, &stand);
}

Status visit_ended(Call *call)
{
    Room *room;
    if (!text_equal(value_text(arg(call, "room"), "kind"), QUARRY_ROOM.name))
        return OK;
    TRY(room_open(call, &QUARRY_ROOM, value_text(arg(call, "room"), "id"), &room));
    return vacate(call, room);
}

Status visits_adopt(Call *call)
{
    MAP_EACH (entry, &call->host->sessions) {
        Stand stand;
        Call theirs = *call;
        theirs.player = entry->key;
        if (quarry_find(call->host, entry->key, &stand))
            TRY(send_map(&theirs, stand.room));
    }
    return OK;
}

#define SHOWN "[the quarry](protocol.md#the-quarry)"

const Command QUARRY_VISIT_COMMANDS[] = {
    {"quarry.enter", "Takes the player to the quarry, and gives them a base there.", enter,
     FIELDS({"friend", SCHEMA_LINE, "A name or an id, to join that player's instance.", .max = 100, .optional = true}),
     SHOWN},
    {"quarry.show", "The instance that the player is in.", show, NULL, SHOWN, .transient = true},
    {"quarry.move", "Reports where the player's avatar has walked to.", move,
     FIELDS({"x", SCHEMA_NUMBER, .max = QUARRY_SIZE}, {"y", SCHEMA_NUMBER, .max = QUARRY_SIZE},
            {"epoch", SCHEMA_INT, "From the last `avatar.placed`.", .optional = true}),
     .transient = true},
    {NULL},
};
