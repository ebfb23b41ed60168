#include "host/world/avatars.h"

#include "host/players/accounts.h"
#include "host/wire/session.h"

#include <math.h>

enum { BROADCAST_EVERY_MS = 100 };

/* What rounding on the way can add to a distance. */
static const double REACH_TOLERANCE = 0.1;

typedef struct Avatars {
    Map all;     /* player → Avatar, from their first room until they disconnect */
    Map stirred; /* player → Avatar that has moved since the last broadcast */
    Trigger *broadcast;
} Avatars;

typedef struct Whereabouts {
    Avatar *avatar;
    Room *room;
    Point at;
    int64_t epoch;
} Whereabouts;

static Avatars *avatars_of(const Host *host)
{
    return host_state(host, &AVATARS_SYSTEM);
}

Avatar *avatar_of(const Host *host, const char *player)
{
    Avatar *avatar = player ? map_get(&avatars_of(host)->all, player) : NULL;
    return avatar && avatar->room ? avatar : NULL;
}

Status avatar_require(Call *call, const RoomKind *kind, Avatar **avatar)
{
    *avatar = avatar_of(call->host, call->player);
    if (!*avatar || (kind && (*avatar)->room->kind != kind))
        return refuse(call, "not_in_room", "You are not in the right place for that.");
    return OK;
}

Status avatar_reach(Call *call, const Avatar *avatar, int64_t x, int64_t y, int64_t width, int64_t height)
{
    if (distance_to_tiles(avatar->at, x, y, width, height) > avatar->room->kind->reach(call->version) + REACH_TOLERANCE)
        return refuse(call, "too_far", "That is too far away.");
    return OK;
}

Status room_broadcast(Call *call, const Room *room, const char *event, Value data)
{
    Value players = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room)
        value_push(call->arena, &players, v_text(avatar->player));
    return players.count ? call_broadcast(call, players, event, data) : OK;
}

static Value describe(Arena *arena, const Avatar *avatar)
{
    return value_copy(arena, V_MAP({"id", v_text(avatar->player)}, {"name", v_text(avatar->name)},
                                   {"x", v_number(round(avatar->at.x * 100) / 100)},
                                   {"y", v_number(round(avatar->at.y * 100) / 100)}));
}

static void stir(Host *host, Avatar *avatar)
{
    avatar->moved = true;
    map_put(&avatars_of(host)->stirred, avatar->player, avatar);
    trigger_soon(avatars_of(host)->broadcast, BROADCAST_EVERY_MS);
}

static void broadcast_room(Host *host, const Room *room)
{
    SCRATCH(arena);
    Value moved = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room) {
        if (avatar->moved)
            value_push(&arena, &moved, describe(&arena, avatar));
        avatar->moved = false;
    }
    Value json = event_encode(&arena, "avatars", V_MAP({"avatars", moved}));
    EACH_AVATAR (avatar, room)
        session_send_volatile(session_of(host, avatar->player), json);
}

static void broadcast(void *data)
{
    Host *host = data;
    Map *stirred = &avatars_of(host)->stirred;
    for (const Avatar *avatar; (avatar = map_first(stirred)); map_remove(stirred, avatar->player))
        if (avatar->moved && avatar->room)
            broadcast_room(host, avatar->room);
}

static void settle(void *data)
{
    const Whereabouts *to = data;
    Avatar *avatar = to->avatar;
    if (avatar->room)
        LIST_REMOVE(avatar, link);
    if (to->room)
        LIST_INSERT_HEAD(&to->room->avatars, avatar, link);
    avatar->room = to->room;
    avatar->at = to->at;
    avatar->epoch = to->epoch;
}

/* Moves an avatar by the server's will, as part of the transaction. */
static Status relocate(Call *call, Avatar *avatar, Room *room, Point at)
{
    Whereabouts *from = ARENA_NEW(call->arena, Whereabouts);
    *from = (Whereabouts){avatar, avatar->room, avatar->at, avatar->epoch};
    tx_on_rollback(call->tx, settle, from);
    settle(&(Whereabouts){avatar, room, at, avatar->epoch + 1});
    if (!room)
        return OK;
    stir(call->host, avatar);
    return call_send(call, avatar->player, "avatar.placed",
                     V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)}, {"epoch", v_int(avatar->epoch)}));
}

static Status emit_passage(Call *call, const char *event, const Room *room)
{
    Value player;
    TRY(player_object(call, call->player, &player));
    call_note_change(call, &PRESENCE, call->player);
    call_note_change(call, &PRESENCE, room->id);
    return call_emit(call, event, V_MAP({"player", player}, {"room", room_object(call->arena, room)}));
}

Status avatar_leave(Call *call)
{
    Avatar *avatar = avatar_of(call->host, call->player);
    if (!avatar)
        return OK;
    Room *room = avatar->room;
    room->used_at_ms = call->now_ms;
    TRY(relocate(call, avatar, NULL, avatar->at));
    TRY(room_broadcast(call, room, "avatar.left", V_MAP({"id", v_text(avatar->player)})));
    return emit_passage(call, "room.left", room);
}

Status avatar_enter(Call *call, Room *room, Point at)
{
    TRY(avatar_leave(call));
    Avatar *avatar = map_get(&avatars_of(call->host)->all, call->player);
    if (!avatar) {
        Account account;
        TRY(account_load(call, call->player, &account));
        avatar = NEW(Avatar);
        avatar->name = memory_text(account.name);
        TEXT_STORE(avatar->player, call->player);
        map_put(&avatars_of(call->host)->all, call->player, avatar);
    }
    TRY(relocate(call, avatar, room, at));
    Value everyone = V_EMPTY_LIST;
    EACH_AVATAR (other, room)
        value_push(call->arena, &everyone, describe(call->arena, other));
    TRY(call_send(call, call->player, "avatars", V_MAP({"avatars", everyone})));
    return emit_passage(call, "room.entered", room);
}

Status avatar_walk(Call *call, Avatar *avatar, Point to, int64_t epoch, double tiles_per_second)
{
    if (epoch != avatar->epoch)
        return OK;
    stir(call->host, avatar);
    bool honest = stride(&avatar->at, to, tiles_per_second, &avatar->allowance, clock_steady_ms(&call->host->clock));
    return honest ? OK : relocate(call, avatar, avatar->room, avatar->at);
}

static void free_avatar(void *avatar)
{
    if (avatar)
        free(((Avatar *)avatar)->name);
    free(avatar);
}

static void forget(Call *call)
{
    map_remove(&avatars_of(call->host)->stirred, call->player);
    free_avatar(map_remove(&avatars_of(call->host)->all, call->player));
}

static Status disconnected(Call *call)
{
    call_on_commit(call, forget, NULL);
    return avatar_leave(call);
}

static Status script_avatar(Call *call, Avatar **avatar)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    tx_note_read(call->tx, &PRESENCE, player);
    *avatar = avatar_of(call->host, player);
    return OK;
}

static Status lua_room_of(Call *call)
{
    Avatar *avatar;
    TRY(script_avatar(call, &avatar));
    return avatar ? call_return(call, room_object(call->arena, avatar->room)) : OK;
}

static Status lua_position(Call *call)
{
    Avatar *avatar;
    TRY(script_avatar(call, &avatar));
    return avatar ? call_return(call, V_MAP({"x", v_number(avatar->at.x)}, {"y", v_number(avatar->at.y)})) : OK;
}

static Status lua_move_to(Call *call)
{
    Avatar *avatar;
    TRY(script_avatar(call, &avatar));
    Point to = {arg_number(call, "x"), arg_number(call, "y")};
    if (avatar &&
        avatar->room->kind->tile(call->arena, avatar->room, (int64_t)floor(to.x), (int64_t)floor(to.y)).type ==
            VALUE_NULL)
        return mistake(call, "Player:move_to: that is beyond the edge of the room");
    call->result = v_bool(avatar);
    return avatar ? relocate(call, avatar, avatar->room, to) : OK;
}

static Status lua_players(Call *call)
{
    Room *room;
    TRY(room_argument(call, &room));
    tx_note_read(call->tx, &PRESENCE, room->id);
    call->result = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room) {
        Value player;
        TRY(player_object(call, avatar->player, &player));
        value_push(call->arena, &call->result, player);
    }
    return OK;
}

static void start(Host *host)
{
    avatars_of(host)->broadcast = trigger_timer(host->loop, broadcast, host);
}

static void stop(Host *host)
{
    trigger_free(avatars_of(host)->broadcast);
    map_free(&avatars_of(host)->stirred, NULL);
    map_free(&avatars_of(host)->all, free_avatar);
}

static const Schema PASSAGE[] = {OBJECT("player", "Player", "Who."), OBJECT("room", "Room", "Where."), {NULL}};

const System AVATARS_SYSTEM = {
    "avatars",
    .commands =
        COMMANDS({"room.leave", "Takes the player out of the room that they are in.", avatar_leave, .transient = true}),
    .events = EVENTS({"room.entered", "A player has come into a room.", PASSAGE},
                     {"room.left", "A player has gone from a room.", PASSAGE}),
    .listeners = LISTENERS({"player.left", disconnected}),
    .classes = CLASSES({"Point", "A place in a room.", FIELDS({"x", SCHEMA_NUMBER}, {"y", SCHEMA_NUMBER})}),
    .functions = FUNCTIONS(
        {"Player:room", "The room that they are in, or `nil`.", lua_room_of, PHASE_READ, FIELDS(SELF("Player")),
         "Room?"},
        {"Player:position", "Where their avatar stands, or `nil`. Walking does not update a screen.", lua_position,
         PHASE_READ, FIELDS(SELF("Player")), "Point?"},
        {"Player:move_to", "Puts their avatar somewhere else in its room. Returns false if they are in none.",
         lua_move_to, PHASE_WRITE, FIELDS(SELF("Player"), {"x", SCHEMA_NUMBER}, {"y", SCHEMA_NUMBER}), "boolean"},
        {"Room:players", "Who is there now.", lua_players, PHASE_READ, FIELDS(SELF("Room")), "Player[]"}),
    .state_size = sizeof(Avatars),
    .start = start,
    .stop = stop,
};
