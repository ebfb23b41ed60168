#include "features/world/avatars.h"

#include "kernel/lua/faults.h"
#include "session/accounts.h"
#include "session/session.h"

#include <math.h>

enum { BROADCAST_EVERY_MS = 100, BROADCAST_GRAIN_MS = 10 };

/* What rounding on the way can add to a distance. */
static const double REACH_TOLERANCE = 0.1;

typedef struct Avatars {
    Map all;    /* player → Avatar, from their first room until they disconnect */
    Map moving; /* room id → when it next tells of moves, as an int64_t; soonest first */
    Trigger *broadcast;
} Avatars;

typedef struct Placement {
    Avatar *avatar;
    Room *room;
    Course course;
    int64_t epoch;
} Placement;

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

Point avatar_place(const Host *host, const Avatar *avatar)
{
    return course_place(&avatar->course, clock_steady_ms(&host->clock));
}

Status avatar_reach(Call *call, const Avatar *avatar, int64_t x, int64_t y, int64_t width, int64_t height)
{
    Point at = avatar_place(call->host, avatar);
    if (distance_to_tiles(at, x, y, width, height) > avatar->room->kind->reach(call->version) + REACH_TOLERANCE)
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

static Value hundredths(double number)
{
    return v_number(round(number * 100) / 100);
}

static Value describe(Arena *arena, const Host *host, const Avatar *avatar, bool with_name)
{
    const Course *course = &avatar->course;
    int64_t now_ms = clock_steady_ms(&host->clock);
    Point at = course_place(course, now_ms);
    Value shown = V_MAP({"id", v_text(avatar->player)}, {"x", hundredths(at.x)});
    value_add(arena, &shown, "y", hundredths(at.y));
    if (with_name)
        value_add(arena, &shown, "name", v_text(avatar->name));
    if (now_ms < course->to_ms && (course->velocity.x != 0 || course->velocity.y != 0)) {
        value_add(arena, &shown, "vx", hundredths(course->velocity.x));
        value_add(arena, &shown, "vy", hundredths(course->velocity.y));
    }
    return shown;
}

static void note_move(Host *host, Avatar *avatar)
{
    Avatars *avatars = avatars_of(host);
    avatar->moved = true;
    if (map_get(&avatars->moving, avatar->room->id))
        return;
    int64_t *due_ms = NEW(int64_t);
    *due_ms = monotonic_ms() + BROADCAST_EVERY_MS;
    map_put(&avatars->moving, avatar->room->id, due_ms);
    trigger_soon(avatars->broadcast, BROADCAST_EVERY_MS);
}

/* Returns false if nobody has moved. */
static bool broadcast_room(Host *host, const Room *room)
{
    SCRATCH(arena);
    Value moved = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room) {
        if (avatar->moved)
            value_push(&arena, &moved, describe(&arena, host, avatar, avatar->arrived));
        avatar->moved = avatar->arrived = false;
    }
    if (!moved.count)
        return false;
    Value json = event_encode(&arena, "avatars", V_MAP({"avatars", moved}));
    EACH_AVATAR (avatar, room)
        session_send_volatile(session_of(host, avatar->player), json);
    return true;
}

/* Each room has its own schedule, so that many do not make one long burst. */
static void broadcast(void *data)
{
    Host *host = data;
    Avatars *avatars = avatars_of(host);
    int64_t now_ms = monotonic_ms(), *due_ms;
    while ((due_ms = map_first(&avatars->moving)) && *due_ms <= now_ms) {
        const char *id = avatars->moving.oldest->key;
        const Room *room = room_in_memory(host, id);
        if (room && broadcast_room(host, room)) {
            *due_ms = MAX(*due_ms, now_ms - BROADCAST_EVERY_MS / 2) + BROADCAST_EVERY_MS;
            map_touch(&avatars->moving, id);
        } else {
            free(map_remove(&avatars->moving, id));
        }
    }
    if (due_ms)
        trigger_set(avatars->broadcast, MAX(*due_ms - now_ms, BROADCAST_GRAIN_MS));
}

static void put_avatar(void *data)
{
    const Placement *to = data;
    Avatar *avatar = to->avatar;
    if (avatar->room)
        LIST_REMOVE(avatar, link);
    if (to->room)
        LIST_INSERT_HEAD(&to->room->avatars, avatar, link);
    avatar->room = to->room;
    avatar->course = to->course;
    avatar->epoch = to->epoch;
}

/* Moves an avatar by the server's will, as part of the transaction. */
static Status relocate(Call *call, Avatar *avatar, Room *room, Point at)
{
    Placement *from = ARENA_NEW(call->arena, Placement);
    *from = (Placement){.avatar = avatar, .room = avatar->room, .course = avatar->course, .epoch = avatar->epoch};
    tx_on_rollback(call->tx, put_avatar, from);
    put_avatar(&(Placement){.avatar = avatar, .room = room, .course = {.from = at}, .epoch = avatar->epoch + 1});
    if (!room)
        return OK;
    note_move(call->host, avatar);
    return call_send(call, avatar->player, "avatar.placed",
                     V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)}, {"epoch", v_int(avatar->epoch)}));
}

static Status emit_passage(Call *call, const char *event, const Room *room)
{
    call_note_change(call, &PRESENCE, call->player);
    call_note_change(call, &PRESENCE, room->id);
    return player_emit(call, event, call->player, V_MAP({"room", room_object(call->arena, room)}));
}

Status avatar_leave(Call *call)
{
    Avatar *avatar = avatar_of(call->host, call->player);
    if (!avatar)
        return OK;
    Room *room = avatar->room;
    room->used_at_ms = call->now_ms;
    TRY(relocate(call, avatar, NULL, avatar->course.from));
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
    avatar->arrived = true;
    Value everyone = V_EMPTY_LIST;
    EACH_AVATAR (other, room)
        value_push(call->arena, &everyone, describe(call->arena, call->host, other, true));
    TRY(call_send(call, call->player, "avatars", V_MAP({"avatars", everyone})));
    return emit_passage(call, "room.entered", room);
}

Status avatar_walk(Call *call, Avatar *avatar, double tiles_per_second, double room_size)
{
    if (value_has(call->args, "epoch") && arg_int(call, "epoch") != avatar->epoch)
        return OK;
    int64_t now_ms = clock_steady_ms(&call->host->clock);
    /* From the last report and not from where its course has led, since a stop that is heard late overshoots. */
    Point at = avatar->course.from, velocity = {arg_number(call, "vx"), arg_number(call, "vy")};
    if (!stride(&at, (Point){arg_number(call, "x"), arg_number(call, "y")}, tiles_per_second, &avatar->allowance,
                now_ms))
        return relocate(call, avatar, avatar->room, at);
    avatar->course = course_set(at, velocity, tiles_per_second, room_size, now_ms);
    note_move(call->host, avatar);
    return OK;
}

static void free_avatar(void *avatar)
{
    if (avatar)
        free(((Avatar *)avatar)->name);
    free(avatar);
}

static Status announce_removal(Call *call)
{
    return emit_passage(call, "room.left", call_data(call, Room));
}

/* The avatar has usually left with `player.left`. If that was undone it goes all the same, and whoever listens is told
 * as far as the store allows. */
static void disconnected(Host *host, const char *player)
{
    Avatar *avatar = map_remove(&avatars_of(host)->all, player);
    Room *room = avatar ? avatar->room : NULL;
    if (room) {
        SCRATCH(arena);
        LIST_REMOVE(avatar, link);
        EACH_AVATAR (other, room)
            session_send_event(session_of(host, other->player), "avatar.left", V_MAP({"id", v_text(player)}));
        Status status = call_transact(
            &(Call){.host = host, .arena = &arena, .player = player, .data = CALL_DATA(Room, room)}, announce_removal);
        if (status.error)
            fault_report(host, "leaving a room", status);
    }
    free_avatar(avatar);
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
    if (!avatar)
        return OK;
    Point at = avatar_place(call->host, avatar);
    return call_return(call, V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)}));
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
    map_free(&avatars_of(host)->moving, free);
    map_free(&avatars_of(host)->all, free_avatar);
}

static const Schema PASSAGE[] = {OBJECT("player", "Player", "Who."), OBJECT("room", "Room", "Where."), {NULL}};

const System AVATARS_SYSTEM = {
    "avatars",
    .commands =
        COMMANDS({"room.leave", "Takes the player out of the room that they are in.", avatar_leave, .transient = true}),
    .events = EVENTS({"room.entered", "A player has come into a room.", PASSAGE},
                     {"room.left", "A player has gone from a room.", PASSAGE}),
    .listeners = LISTENERS({"player.left", avatar_leave}),
    .classes = CLASSES({"Point", "A place in a room.", FIELDS({"x", SCHEMA_NUMBER}, {"y", SCHEMA_NUMBER})}),
    .functions = FUNCTIONS(
        {"Player:room", "The room that they are in, or `nil`.", lua_room_of, PHASE_READ, FIELDS(SELF("Player")),
         "Room?"},
        {"Player:position", "Where their avatar stands, or `nil`. Walking does not update a screen.", lua_position,
         PHASE_READ, FIELDS(SELF("Player")), "Point?"},
        {"Player:move_to", "Puts their avatar somewhere else in its room. Returns `false` if they are in none.",
         lua_move_to, PHASE_WRITE, FIELDS(SELF("Player"), {"x", SCHEMA_NUMBER}, {"y", SCHEMA_NUMBER}), "boolean"},
        {"Room:players", "Who is there now.", lua_players, PHASE_READ, FIELDS(SELF("Room")), "Player[]"}),
    .state_size = sizeof(Avatars),
    .start = start,
    .disconnected = disconnected,
    .stop = stop,
};
