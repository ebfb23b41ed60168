#include "features/places/visits.h"

#include "features/actors/health.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/looks/looks.h"
#include "features/places/lifetime.h"
#include "features/places/markers.h"
#include "features/world/whereabouts.h"
#include "kernel/lua/faults.h"
#include "session/accounts.h"
#include "session/session.h"

typedef struct Arrival {
    Room *room;
    const PlaceKind *kind;
    Whereabouts state;
    bool returned;
} Arrival;

Value place_sky(Arena *arena, const Room *room, const PlaceKind *kind)
{
    return value_merge(arena, value_get(kind->options, "sky"), instance_detail(arena, room, "sky"), V_NULL);
}

/* What only the server acts on would give away traps and secret doors. */
static Value legend_for_clients(Arena *arena, const Layout *layout)
{
    Value legend = V_EMPTY_LIST;
    Value kept_back = V_LIST(v_text("name"), v_text("spawn"), v_text("zone"), v_text("marker"), v_text("actor"));
    EACH_ITEM (tile, layout->legend)
        value_push(arena, &legend, value_merge(arena, *tile, V_NULL, kept_back));
    return legend;
}

Status place_send_map(Call *call, const Room *room, const PlaceKind *kind, const char *player)
{
    if (!player && LIST_EMPTY(&room->avatars))
        return OK;
    Value map =
        V_MAP({"room", v_text(room->id)}, {"kind", v_text(kind->name)}, {"name", value_get(kind->options, "name")},
              {"width", v_int(room->grid.width)}, {"height", v_int(room->grid.height)},
              {"rejoin", value_get(kind->options, "rejoin")}, {"speed", v_number(kind->speed)},
              {"reach", v_number(kind->reach)}, {"sky", place_sky(call->arena, room, kind)},
              {"legend", legend_for_clients(call->arena, &kind->layout)},
              {"tiles", terrain_runs(call->arena, instance_of(room)->terrain)});
    /* A map has limits of its own, and may be larger than what a mod can send. */
    Call uncounted = *call;
    uncounted.mod = NULL;
    return player ? call_send(&uncounted, player, "place.map", map)
                  : room_broadcast(&uncounted, room, "place.map", map);
}

/* A crash notes nothing, so in a room that outlasts one they are noted as they enter. */
static Status arrive(Call *call, const Arrival *arrival)
{
    Room *room = arrival->room;
    Value player;
    if (place_is_full(room, arrival->kind))
        return refuse(call, "room_full", "There is no room for you there.");
    TRY(place_send_map(call, room, arrival->kind, call->player));
    Whereabouts state = arrival->state;
    state.at = grid_nearest_open(&room->grid, state.at);
    TRY(avatar_enter(call, room, state.at));
    if (state.max_health)
        TRY(avatar_set_health(call, avatar_of(call->host, call->player), state.health, state.max_health));
    if (room->stored && value_bool(arrival->kind->options, "returns"))
        TRY(whereabouts_save(call, state));
    TRY(player_object(call, call->player, &player));
    return place_call(call, arrival->kind, "on_enter",
                      V_LIST(room_object(call->arena, room), player, V_MAP({"returned", v_bool(arrival->returned)})));
}

static Status lua_enter(Call *call)
{
    Arrival arrival = {0};
    ActorSet *set;
    TRY(player_argument(call, "self", &call->player));
    TRY(place_argument(call, "room", &arrival.room, &arrival.kind));
    TRY(actor_set_load(call, arrival.room, &set));
    const Avatar *avatar = avatar_of(call->host, call->player);
    call->result = v_bool(session_of(call->host, call->player));
    if (!call->result.boolean || (avatar && avatar->room == arrival.room))
        return OK;
    int64_t health = value_int(arrival.kind->options, "health");
    arrival.state = (Whereabouts){.room = arrival.room->id, .health = health, .max_health = health};
    if (value_has(arg(call, "options"), "at"))
        TRY(spot_read(call, set, value_get(arg(call, "options"), "at"), &arrival.state.at));
    else
        arrival.state.at = markers_spawn_point(call, arrival.room, arrival.kind);
    return arrive(call, &arrival);
}

static Status come_back(Call *call)
{
    Arrival arrival = {.returned = true};
    TRY(whereabouts_load(call, &arrival.state));
    if (!arrival.state.room)
        return OK;
    TRY(room_open(call, &PLACE_ROOM, arrival.state.room, &arrival.room));
    arrival.kind = place_kind(call->version, arrival.room->kind_name);
    /* The same key may since have been given to another room. */
    bool is_the_same = instance_of(arrival.room)->opened_ms <= arrival.state.since_ms;
    return is_the_same && value_bool(arrival.kind->options, "returns") ? arrive(call, &arrival) : OK;
}

/* A room that is gone, full or closed to them leaves them in the lobby. */
static Status joined(Call *call)
{
    Status status = call_attempt(call, come_back);
    return status.error && status.error->refusal ? OK : status;
}

/* That of the event's room, or NULL. */
static const PlaceKind *kind_of_event(const Call *call)
{
    const Room *room = room_in_memory(call->host, value_text(arg(call, "room"), "id"));
    return room && room->kind == &PLACE_ROOM ? place_kind(call->version, room->kind_name) : NULL;
}

static Status tell_kind(Call *call, const char *callback, Value detail)
{
    const PlaceKind *kind = kind_of_event(call);
    return kind ? place_call(call, kind, callback, V_LIST(arg(call, "room"), arg(call, "player"), detail)) : OK;
}

/* That of the event's room, if it is a place's. */
static Instance *instance_of_event(const Call *call)
{
    const Room *room = room_in_memory(call->host, value_text(arg(call, "room"), "id"));
    return room && room->kind == &PLACE_ROOM ? instance_of(room) : NULL;
}

static Status entered(Call *call)
{
    Instance *instance = instance_of_event(call);
    if (instance)
        instance->visited = true;
    return OK;
}

/* A room that is closed and opened again in one transaction has the same id, but those who left were in the old one. */
static Status left(Call *call)
{
    const Instance *instance = instance_of_event(call);
    if (!instance || !instance->visited)
        return OK;
    bool disconnected = !session_of(call->host, value_text(arg(call, "player"), "id"));
    return tell_kind(call, "on_leave", V_MAP({"disconnected", v_bool(disconnected)}));
}

static Status zone_entered(Call *call)
{
    return tell_kind(call, "on_zone_entered", arg(call, "zone"));
}

static Status zone_left(Call *call)
{
    return tell_kind(call, "on_zone_left", arg(call, "zone"));
}

static Status tell_of_death(Call *call)
{
    return tell_kind(call, "on_died", arg(call, "by"));
}

static Status died(Call *call)
{
    const PlaceKind *kind = kind_of_event(call);
    if (kind && value_has(kind->options, "on_died")) {
        Status status = call_attempt(call, tell_of_death);
        if (!status.error)
            return OK;
        fault_report(call->host, arena_format(call->arena, "on_died of %s", kind->name), status);
    }
    call->player = value_text(arg(call, "player"), "id");
    Avatar *avatar = avatar_of(call->host, call->player);
    if (!kind || !avatar || !avatar_is_down(avatar) ||
        !text_equal(avatar->room->id, value_text(arg(call, "room"), "id")))
        return OK;
    TRY(avatar_set_health(call, avatar, avatar->visit.max_health, avatar->visit.max_health));
    return avatar_put(call, avatar, markers_spawn_point(call, avatar->room, kind));
}

const Listener PLACE_LISTENERS[] = {
    {"player.joined", joined},
    {"room.entered", entered},
    {"room.left", left},
    {"zone.entered", zone_entered},
    {"zone.left", zone_left},
    {"player.died", died},
    {NULL},
};

static Status lua_zones(Call *call)
{
    Avatar *avatar;
    TRY(avatar_argument(call, &avatar));
    call->result = V_EMPTY_LIST;
    if (!avatar || !avatar->room->has_zones)
        return OK;
    const Room *room = avatar->room;
    for (uint64_t bits = room->kind->zones_at(room, avatar_place(call->host, avatar)); bits; bits &= bits - 1)
        value_push(call->arena, &call->result,
                   v_text(arena_text(call->arena, room->kind->zone_name(room, __builtin_ctzll(bits)))));
    return OK;
}

const Function PLACE_VISIT_FUNCTIONS[] = {
    {"Player:enter",
     "Takes them into a room of a place, out of any other. It refuses with `room_full`, moves nobody who is already "
     "there, and returns `false` if they are not connected.",
     lua_enter, PHASE_WRITE,
     FIELDS(SELF("Player"), OBJECT("room", "Room", NULL),
            {"options", SCHEMA_RECORD, .type_name = "EnterOptions", .optional = true,
             .fields = FIELDS({"at", SPOT, .doc = "By default at a spawn.", .optional = true})}),
     "boolean"},
    {"Player:zones", "The zones that they stand in.", lua_zones, PHASE_READ, FIELDS(SELF("Player")), "string[]"},
    {NULL},
};
