#include "features/places/lifetime.h"

#include "features/actors/actors.h"
#include "features/actors/typed_fields.h"
#include "features/places/markers.h"
#include "features/world/avatars.h"
#include "kernel/lua/faults.h"

enum { MAX_KEY_LENGTH = 100 };

Status place_argument(Call *call, const char *name, Room **room, const PlaceKind **kind)
{
    const char *id = value_text(arg(call, name), "id");
    TRY(room_open(call, NULL, id, room));
    if ((*room)->kind != &PLACE_ROOM)
        return mistake(call, "that is for the rooms of a gm.place, and this one is a %s", (*room)->kind_name);
    tx_note_read(call->tx, &PLACE_ROOMS, (*room)->id);
    *kind = place_kind(call->version, (*room)->kind_name);
    return OK;
}

static int64_t count_players(const Room *room)
{
    int64_t count = 0;
    EACH_AVATAR (avatar, room)
        count++;
    return count;
}

bool place_is_full(const Room *room, const PlaceKind *kind)
{
    return count_players(room) >= value_int(kind->options, "capacity");
}

/* `row` is as in PLACE_ROOMS. */
static Status add_room(Call *call, const PlaceKind *kind, const char *id, Value row, Room **room)
{
    Places *all = host_state(call->host, &PLACES_SYSTEM);
    TRY(places_check_space(call, 1, 1));
    *room = room_add(call, &PLACE_ROOM, id);
    Instance *instance = instance_of(*room);
    *instance = (Instance){.all = all,
                           .details = packed_new(call->arena, value_get(row, "details")),
                           .key = memory_text(value_text(row, "key")),
                           .shared = value_bool(row, "shared"),
                           .opened_ms = value_int(row, "opened_ms")};
    all->rooms++;
    TEXT_STORE((*room)->kind_name, kind->name);
    (*room)->key = instance->key;
    (*room)->lingers_ms = value_int(kind->options, "lingers");
    return OK;
}

static Status load_room(Call *call)
{
    const char *id = arg_text(call, "id");
    const PlaceKind *kind = call_data(call, PlaceKind);
    Room *room;
    TRY(add_room(call, kind, id, call->args, &room));
    room->stored = true;
    return instance_build_terrain(call, room, kind);
}

/* One whose kind is gone stays in the store, and cannot be opened. */
static Status load(Call *call, const char *id, Room **room)
{
    Call inner = *call;
    TRY(tx_get(call->tx, &PLACE_ROOMS, id, &inner.args));
    const char *name = value_text(inner.args, "kind");
    const PlaceKind *kind = name && value_text(inner.args, "key") ? place_kind(call->version, name) : NULL;
    if (!kind)
        return OK;
    value_add(call->arena, &inner.args, "id", v_text(id));
    inner.data = CALL_DATA(PlaceKind, kind);
    TRY(call_attempt(&inner, load_room));
    *room = room_in_memory(call->host, id);
    return OK;
}

static Status wake(Call *call, Room *room, const PlaceKind *kind, bool is_new)
{
    Value object = room_object(call->arena, room);
    UNDO_KEEP(call, instance_of(room)->awake);
    instance_of(room)->awake = true;
    room_note_listed(call, room);
    /* Its kind's map may have changed while it was in the store. */
    if (!is_new)
        TRY(actors_unstick(call, room));
    TRY(markers_spawn_actors(call, room, kind, is_new));
    if (is_new)
        TRY(place_call(call, kind, "on_open", V_LIST(object)));
    return room->deleted ? OK : place_call(call, kind, "on_load", V_LIST(object));
}

/* A screen that only looks cannot wake it, and leaves that to whatever comes next. */
static Status advance(Call *call, Room *room)
{
    const PlaceKind *kind = place_kind(call->version, room->kind_name);
    if (kind && !instance_of(room)->awake && !call->tx->read_only)
        TRY(wake(call, room, kind, false));
    return kind && !room->deleted ? OK : refuse(call, "no_such_room", "That place does not exist.");
}

static Status close_room(Call *call, Room *room)
{
    /* A room can hold more players than a mod may emit events or send messages about. */
    Call uncounted = *call;
    uncounted.mod = NULL;
    for (const Avatar *avatar; (avatar = LIST_FIRST(&room->avatars));)
        TRY(avatar_dismiss(&uncounted, avatar));
    TRY(instance_drop_rows(call, room));
    return room_delete(call, room);
}

static Status tell_of_closing(Call *call)
{
    const Room *room = call_data(call, Room);
    const PlaceKind *kind = place_kind(call->version, room->kind_name);
    return kind ? place_call(call, kind, "on_close", V_LIST(room_object(call->arena, room))) : OK;
}

/* A callback that fails must not keep an empty room for ever. */
static Status end(Call *call, Room *room)
{
    Call inner = *call;
    inner.data = CALL_DATA(Room, room);
    Status status = call_attempt(&inner, tell_of_closing);
    if (status.error)
        fault_report(call->host, arena_format(call->arena, "on_close of %s", room->kind_name), status);
    return room->deleted ? OK : close_room(call, room);
}

static Status lua_close(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    call->data = CALL_DATA(Room, room);
    TRY(tell_of_closing(call));
    return room->deleted ? OK : close_room(call, room);
}

static Value tile(Arena *arena, const Version *version, const Room *room, int64_t x, int64_t y)
{
    if (!grid_has_tile(&room->grid, x, y))
        return V_NULL;
    const Instance *instance = instance_of(room);
    int64_t at = y * room->grid.width + x;
    uint64_t zones = terrain_zones_at(instance->terrain, tile_centre((int)x, (int)y));
    Value entry = place_kind(version, room->kind_name)->layout.legend.items[instance->terrain->cells[at]];
    bool solid = instance->terrain->obstacles[at];
    return value_copy(arena,
                      V_MAP({"free", v_bool(!solid && !value_bool(entry, "reserved"))}, {"solid", v_bool(solid)},
                            {"name", value_get(entry, "name")},
                            {"zone", v_text(zones ? instance->zone_names.names[__builtin_ctzll(zones)] : NULL)}));
}

/* Nobody is in a room whose kind is gone. */
static double reach(const Version *version, const Room *room)
{
    return place_kind(version, room->kind_name)->reach;
}

static double speed(const Version *version, const Room *room, Point at)
{
    return place_kind(version, room->kind_name)->speed;
}

static uint64_t zones_at(const Room *room, Point at)
{
    return terrain_zones_at(instance_of(room)->terrain, at);
}

static const char *zone_name(const Room *room, int bit)
{
    return instance_of(room)->zone_names.names[bit];
}

static Mod *zones_mod(const Version *version, const Room *room)
{
    const PlaceKind *kind = place_kind(version, room->kind_name);
    return kind ? kind->mod : NULL;
}

const RoomKind PLACE_ROOM = {.name = "place",
                             .state_size = sizeof(Instance),
                             .advance = advance,
                             .tile = tile,
                             .reach = reach,
                             .speed = speed,
                             .load = load,
                             .release = instance_release,
                             .end = end,
                             .zones_at = zones_at,
                             .zone_name = zone_name,
                             .zones_mod = zones_mod};

static const char *id_for(Call *call, const PlaceKind *kind, const char *key)
{
    const char *name = arena_format(call->arena, "%s %s", kind->name, key);
    return id_of(call->arena, name, strlen(name));
}

/* Gives NULL if there is none. */
static Status find_room(Call *call, const PlaceKind *kind, const char *key, Room **room)
{
    const char *id = id_for(call, kind, key);
    tx_note_read(call->tx, &PLACE_ROOMS, id);
    *room = room_in_memory(call->host, id);
    if (!*room)
        TRY(load(call, id, room));
    return *room ? room_open(call, &PLACE_ROOM, id, room) : OK;
}

static Status make_room(Call *call, const PlaceKind *kind, const char *key, Room **room)
{
    Value options = arg(call, "options"), fields = value_get(options, "fields");
    TRY(typed_fields_check(call, kind->fields, &fields));
    TRY(add_room(call, kind, id_for(call, kind, key),
                 V_MAP({"key", v_text(key)}, {"shared", v_bool(!value_has(call->args, "key"))},
                       {"opened_ms", v_int(call->now_ms)}, {"details", V_MAP({"fields", fields})}),
                 room));
    (*room)->stored = value_bool(kind->options, "stored");
    TRY(value_has(options, "map") ? instance_set_map(call, *room, kind, value_get(options, "map"))
                                  : instance_build_terrain(call, *room, kind));
    TRY(instance_store(call, *room));
    return wake(call, *room, kind, true);
}

static Status open_shared(Call *call, const PlaceKind *kind, Room **fullest)
{
    *fullest = NULL;
    MAP_EACH (entry, rooms_in_memory(call->host)) {
        Room *room = entry->value;
        if (room->kind == &PLACE_ROOM && text_equal(room->kind_name, kind->name) && instance_of(room)->shared &&
            !place_is_full(room, kind) && count_players(room) > (*fullest ? count_players(*fullest) : 0))
            *fullest = room;
    }
    for (int number = 1; !*fullest; number++) {
        const char *key = arena_format(call->arena, "shared-%d", number);
        TRY(find_room(call, kind, key, fullest));
        if (!*fullest)
            return make_room(call, kind, key, fullest);
        if (!instance_of(*fullest)->shared || place_is_full(*fullest, kind))
            *fullest = NULL;
    }
    return OK;
}

static Status read_arguments(Call *call, const PlaceKind **kind, const char **key)
{
    const char *name = value_text(arg(call, "self"), "kind");
    Value given = arg(call, "key");
    *kind = name ? place_kind(call->version, name) : NULL;
    *key = given.type == VALUE_INT ? value_describe(call->arena, given) : value_as_text(given);
    if (!*kind)
        return mistake(call, "this place has been altered; keep what gm.place returned");
    if (given.type != VALUE_NULL && (!*key || !text_is_line(*key) || text_length(*key) > MAX_KEY_LENGTH))
        return mistake(call, "a room's key is a whole number, or a line of up to %d characters", MAX_KEY_LENGTH);
    return OK;
}

static Status lua_open(Call *call)
{
    const PlaceKind *kind;
    const char *key;
    Room *room;
    TRY(read_arguments(call, &kind, &key));
    TRY(key ? find_room(call, kind, key, &room) : open_shared(call, kind, &room));
    if (!room)
        TRY(make_room(call, kind, key, &room));
    call->result = room_object(call->arena, room);
    return OK;
}

static Status lua_find(Call *call)
{
    const PlaceKind *kind;
    const char *key;
    Room *room;
    TRY(read_arguments(call, &kind, &key));
    TRY(find_room(call, kind, key, &room));
    return room ? call_return(call, room_object(call->arena, room)) : OK;
}

const Function PLACE_LIFETIME_FUNCTIONS[] = {
    {"Place:open",
     "Finds the room with this key, or makes it. Without a key it gives the fullest that has room, of those that were "
     "opened without one. Their keys are `shared-1`, `shared-2` and so on.",
     lua_open, PHASE_WRITE,
     FIELDS(SELF("Place"), {"key", SCHEMA_ANY, .type_name = "string|integer", .optional = true},
            {"options", SCHEMA_RECORD, "For a room that is new.", .type_name = "OpenOptions", .optional = true,
             .fields = FIELDS(
                 {"map", SCHEMA_LIST, "Rows of text, in place of its kind's map.", .min = 1, .of = OF(SCHEMA_TEXT),
                  .optional = true},
                 {"fields", SCHEMA_ANY, "Values for its kind's fields.", .type_name = "table", .optional = true})}),
     "Room"},
    {"Place:find", "The room with this key, or `nil`.", lua_find, PHASE_READ,
     FIELDS(SELF("Place"), {"key", SCHEMA_ANY, .type_name = "string|integer"}), "Room?"},
    {"Room:close", "Ends a room of a place for good, with all its actors, and sends its players out.", lua_close,
     PHASE_WRITE, FIELDS(SELF("Room"))},
    {NULL},
};
