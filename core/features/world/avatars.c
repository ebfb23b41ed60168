#include "features/world/avatars.h"

#include "features/world/avatar_news.h"
#include "features/world/steps.h"
#include "features/world/whereabouts.h"
#include "kernel/lua/faults.h"
#include "session/accounts.h"

typedef struct Placement {
    Avatar *avatar;
    Room *room;
    Course course;
    int64_t epoch;
} Placement;

/* player → Avatar, from their first room until they disconnect. */
static Map *avatars_of(const Host *host)
{
    return host_state(host, &AVATARS_SYSTEM);
}

Avatar *avatar_of(const Host *host, const char *player)
{
    Avatar *avatar = player ? map_get(avatars_of(host), player) : NULL;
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

bool avatar_is_settled(const Host *host, const Avatar *avatar)
{
    return avatar->visit.batch <= store_durable_batch(host->store);
}

/* Those who have `at` in view, or with NULL all. */
static Value players_seeing(Call *call, const Room *room, const Point *at)
{
    Value players = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room)
        if (!at || view_has(view_from(&room->grid, avatar->course.from, avatar->view), cell_of(*at)))
            value_push(call->arena, &players, v_text(avatar->player));
    return players;
}

static Status tell(Call *call, Value players, bool with_step, const char *event, Value data)
{
    return players.count ? (with_step ? call_broadcast_lingering : call_broadcast)(call, players, event, data) : OK;
}

Status room_broadcast(Call *call, const Room *room, const char *event, Value data)
{
    return tell(call, players_seeing(call, room, NULL), false, event, data);
}

Status room_broadcast_with_step(Call *call, const Room *room, const char *event, Value data)
{
    return tell(call, players_seeing(call, room, NULL), room_is_on_the_move(call->host, room), event, data);
}

/* Others see where a player walks, and what that player has done to an actor, only at the next step. */
Status room_broadcast_near(Call *call, const Room *room, Point at, const char *event, Value data)
{
    bool with_step = call->turn->request && room_is_on_the_move(call->host, room);
    return tell(call, players_seeing(call, room, &at), with_step, event, data);
}

static void note_move(Host *host, Avatar *avatar, int64_t within_ms)
{
    avatar->moved = true;
    room_step_within(host, avatar->room, within_ms);
}

static void join_list(Avatar *avatar, Room *room)
{
    Avatar *before = NULL;
    EACH_AVATAR (other, room)
        before = other->visit.number < avatar->visit.number ? other : before;
    if (before)
        LIST_INSERT_AFTER(before, avatar, link);
    else
        LIST_INSERT_HEAD(&room->avatars, avatar, link);
}

static void put_avatar(void *data)
{
    const Placement *to = data;
    Avatar *avatar = to->avatar;
    if (avatar->room && avatar->room != to->room)
        LIST_REMOVE(avatar, link);
    if (to->room && to->room != avatar->room)
        join_list(avatar, to->room);
    avatar->room = to->room;
    avatar->course = to->course;
    avatar->epoch = to->epoch;
}

static Value placement_of(Arena *arena, const Avatar *avatar)
{
    Point at = avatar->course.from;
    return value_copy(arena, V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)}, {"epoch", v_int(avatar->epoch)}));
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
    note_move(call->host, avatar, 0);
    return call_send(call, avatar->player, "avatar.placed", placement_of(call->arena, avatar));
}

Status avatar_put(Call *call, Avatar *avatar, Point at)
{
    UNDO_KEEP(call, avatar->leap);
    avatar->leap = ++call->host->turns;
    return relocate(call, avatar, avatar->room, at);
}

Status avatars_unstick(Call *call, const Room *room)
{
    EACH_AVATAR (avatar, room) {
        Point at = avatar_place(call->host, avatar);
        if (!grid_is_open(&room->grid, at) || !grid_is_open(&room->grid, avatar->course.from)) {
            TRY(avatar_put(call, avatar, grid_nearest_open(&room->grid, at)));
            continue;
        }
        /* Nor may the course that they are on lead into it. */
        Course *course = &avatar->course;
        Course mended = course_set(course->from, course->velocity, INFINITY, &room->grid, course->from_ms);
        if (mended.to_ms < course->to_ms) {
            UNDO_KEEP(call, course->to_ms);
            course->to_ms = mended.to_ms;
        }
    }
    return OK;
}

static Status emit_passage(Call *call, const char *event, const Room *room)
{
    call_note_change(call, &PRESENCE, call->player);
    call_note_change(call, &PRESENCE, room->id);
    room_note_listed(call, room);
    return player_emit(call, event, call->player, V_MAP({"room", room_object(call->arena, room)}));
}

Status avatar_leave(Call *call)
{
    Avatar *avatar = avatar_of(call->host, call->player);
    if (!avatar)
        return OK;
    Room *room = avatar->room;
    room->used_at_ms = call->now_ms;
    TRY(whereabouts_forget(call));
    TRY(relocate(call, avatar, NULL, avatar->course.from));
    TRY(room_broadcast(call, room, "avatar.left", V_MAP({"id", v_text(avatar->player)})));
    return emit_passage(call, "room.left", room);
}

Status avatar_dismiss(Call *call, const Avatar *avatar)
{
    Call theirs = *call;
    theirs.player = avatar->player;
    TRY(call_send(call, avatar->player, "room.left", V_MAP({"room", v_text(avatar->room->id)})));
    return avatar_leave(&theirs);
}

static Status leave_for_now(Call *call)
{
    const Avatar *avatar = avatar_of(call->host, call->player);
    if (!avatar)
        return OK;
    Whereabouts whereabouts = {.room = avatar->room->id,
                               .at = avatar_place(call->host, avatar),
                               .health = avatar->visit.health,
                               .max_health = avatar->visit.max_health};
    TRY(avatar_leave(call));
    return whereabouts_save(call, whereabouts);
}

static void note_batch(Call *call)
{
    call_data(call, Avatar)->visit.batch = store_newest_batch(call->host->store);
}

static void begin_visit(Call *call, Avatar *avatar)
{
    UNDO_KEEP(call, avatar->visit);
    UNDO_KEEP(call, avatar->view);
    avatar->visit = (Visit){.number = ++call->host->turns};
    avatar->view = (View){.around = 0};
    avatar->arrived = true;
    packed_replace(call, &avatar->shown, V_EMPTY_MAP);
    call_on_commit(call, note_batch, CALL_DATA(Avatar, avatar));
}

Status avatar_enter(Call *call, Room *room, Point at)
{
    Session *session = session_of(call->host, call->player);
    if (!session)
        return refuse(call, "not_online", "That player is not connected.");
    TRY(avatar_leave(call));
    TRY(whereabouts_forget(call));
    Avatar *avatar = map_get(avatars_of(call->host), call->player);
    if (!avatar) {
        Account account;
        TRY(account_load(call, call->player, &account));
        avatar = NEW(Avatar);
        avatar->name = memory_text(account.name);
        avatar->session = session;
        session->avatar = avatar;
        TEXT_STORE(avatar->player, call->player);
        map_put(avatars_of(call->host), call->player, avatar);
    }
    begin_visit(call, avatar);
    TRY(relocate(call, avatar, room, at));
    TRY(call_send(call, call->player, "avatars", avatar_news_of_all(call->arena, call->host, room)));
    return emit_passage(call, "room.entered", room);
}

static void walk_straight(Host *host, Avatar *avatar, Point to)
{
    EACH_ROOM_HOOKS(hooks, host)
    if (hooks->walking)
        hooks->walking(host, avatar, to);
    avatar->course = (Course){.from = to};
}

/* A correction is no leap: they have walked as far as it puts them, and meet what lay on the way. */
static Status correct(Call *call, Avatar *avatar, Point at)
{
    put_avatar(
        &(Placement){.avatar = avatar, .room = avatar->room, .course = {.from = at}, .epoch = avatar->epoch + 1});
    note_move(call->host, avatar, 0);
    session_send_event(avatar->session, "avatar.placed", placement_of(call->arena, avatar));
    return OK;
}

Status avatar_move(Call *call)
{
    Avatar *avatar = call->session ? call->session->avatar : avatar_of(call->host, call->player);
    const char *op = call->definition->name;
    if (!avatar || !avatar->room || !text_starts(op, avatar->room->kind_name) ||
        !text_equal(op + strlen(avatar->room->kind_name), ".move"))
        return refuse(call, "not_in_room", "You are not in the right place for that.");
    if (value_has(call->args, "epoch") && arg_int(call, "epoch") != avatar->epoch)
        return OK;
    Room *room = avatar->room;
    int64_t now_ms = clock_steady_ms(&call->host->clock);
    /* From the last report and not from where its course has led, since a stop that is heard late overshoots. */
    Point from = avatar->course.from, at = from, to = {arg_number(call, "x"), arg_number(call, "y")};
    if (avatar_is_down(avatar))
        return point_distance(from, to) > 0 ? correct(call, avatar, from) : OK;
    double speed = avatar->visit.speed > 0 ? avatar->visit.speed : room->kind->speed(call->version, room, to);
    stride(&at, to, speed, &avatar->allowance, now_ms);
    Point corner;
    at = stride_past_walls(&room->grid, from, at, &corner);
    if (point_distance(from, corner) > 0)
        walk_straight(call->host, avatar, corner);
    walk_straight(call->host, avatar, at);
    if (point_distance(at, to) > 0)
        return correct(call, avatar, at);
    avatar->course =
        course_set(at, (Point){arg_number(call, "vx"), arg_number(call, "vy")}, speed, &room->grid, now_ms);
    note_move(call->host, avatar, STEP_MS);
    return OK;
}

static void free_avatar(Host *host, Avatar *avatar)
{
    if (!avatar)
        return;
    EACH_ROOM_HOOKS(hooks, host)
    if (hooks->release_avatar)
        hooks->release_avatar(avatar);
    avatar->session->avatar = NULL;
    free(avatar->name);
    free(avatar->shown.bytes);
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
    Avatar *avatar = map_remove(avatars_of(host), player);
    Room *room = avatar ? avatar->room : NULL;
    if (room) {
        SCRATCH(arena);
        LIST_REMOVE(avatar, link);
        room->used_at_ms = clock_now_ms(&host->clock);
        EACH_AVATAR (other, room)
            session_send_event(other->session, "avatar.left", V_MAP({"id", v_text(player)}));
        Status status = call_transact(
            &(Call){.host = host, .arena = &arena, .player = player, .data = CALL_DATA(Room, room)}, announce_removal);
        if (status.error)
            fault_report(host, "leaving a room", status);
    }
    free_avatar(host, avatar);
}

Status avatar_argument(Call *call, Avatar **avatar)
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
    TRY(avatar_argument(call, &avatar));
    return avatar ? call_return(call, room_object(call->arena, avatar->room)) : OK;
}

static Status lua_position(Call *call)
{
    Avatar *avatar;
    TRY(avatar_argument(call, &avatar));
    if (!avatar)
        return OK;
    Point at = avatar_place(call->host, avatar);
    return call_return(call, V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)}));
}

static Status lua_move_to(Call *call)
{
    Avatar *avatar;
    TRY(avatar_argument(call, &avatar));
    Point to = {arg_number(call, "x"), arg_number(call, "y")};
    if (avatar && !grid_has_point(&avatar->room->grid, to))
        return mistake(call, "Player:move_to: that is beyond the edge of the room");
    call->result = v_bool(avatar);
    /* In a colony one can be built over, and walks out. In a place nobody stands in a wall. */
    if (avatar && avatar->room->grid.obstacles)
        to = grid_nearest_open(&avatar->room->grid, to);
    return avatar ? avatar_put(call, avatar, to) : OK;
}

static Status lua_leave(Call *call)
{
    Avatar *avatar;
    TRY(avatar_argument(call, &avatar));
    if (avatar)
        return avatar_dismiss(call, avatar);
    TRY(player_argument(call, "self", &call->player));
    return whereabouts_forget(call);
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

static void stop(Host *host)
{
    MAP_EACH (entry, avatars_of(host))
        free_avatar(host, entry->value);
    map_free(avatars_of(host), NULL);
}

static const Schema PASSAGE[] = {OBJECT("player", "Player", "Who."), OBJECT("room", "Room", "Where."), {NULL}};

const System AVATARS_SYSTEM = {
    "avatars",
    .commands =
        COMMANDS({"room.leave", "Takes the player out of the room that they are in.", avatar_leave, .transient = true}),
    .events = EVENTS({"room.entered", "A player has come into a room.", PASSAGE},
                     {"room.left", "A player has gone from a room.", PASSAGE}),
    .listeners = LISTENERS({"player.left", leave_for_now}),
    .classes = CLASSES({"Point", "A place in a room.", FIELDS({"x", SCHEMA_NUMBER}, {"y", SCHEMA_NUMBER})}),
    .functions = FUNCTIONS(
        {"Player:room", "The room that they are in, or `nil`.", lua_room_of, PHASE_READ, FIELDS(SELF("Player")),
         "Room?"},
        {"Player:position", "Where their avatar stands, or `nil`. Walking does not update a screen.", lua_position,
         PHASE_READ, FIELDS(SELF("Player")), "Point?"},
        {"Player:move_to", "Puts their avatar somewhere else in its room. Returns `false` if they are in none.",
         lua_move_to, PHASE_WRITE, FIELDS(SELF("Player"), {"x", SCHEMA_NUMBER}, {"y", SCHEMA_NUMBER}), "boolean"},
        {"Player:leave",
         "Takes them out of their room, to the lobby. One who is not connected will not be put back in it.", lua_leave,
         PHASE_WRITE, FIELDS(SELF("Player"))},
        {"Room:players", "Who is there now, in the order in which they came.", lua_players, PHASE_READ,
         FIELDS(SELF("Room")), "Player[]"}),
    .room_hooks = &(const RoomHooks){.step = avatar_news_step},
    .tables = TABLES(&WHEREABOUTS),
    .state_size = sizeof(Map),
    .forget_player = whereabouts_forget,
    .disconnected = disconnected,
    .stop = stop,
};
