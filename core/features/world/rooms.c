#include "features/world/rooms.h"

typedef struct Rooms {
    Map loaded;
    Map dirty; /* rooms changed since the last batch */
    Trigger *tick;
    int64_t ticks, started_ms, due_ms;
    Histogram delays;
} Rooms;

typedef struct Snapshot {
    Host *host;
    Room *room;
    const void *state;
} Snapshot;

static Rooms *rooms_of(const Host *host)
{
    return host_state(host, &ROOMS_SYSTEM);
}

int64_t rooms_ticks(const Host *host)
{
    return rooms_of(host)->ticks;
}

const Histogram *rooms_tick_delays(const Host *host)
{
    return &rooms_of(host)->delays;
}

size_t rooms_loaded(const Host *host)
{
    return rooms_of(host)->loaded.count;
}

Room *room_in_memory(const Host *host, const char *id)
{
    return map_get(&rooms_of(host)->loaded, id);
}

static Room *room_new(const Call *call, const RoomKind *kind, const char *id)
{
    Room *room = NEW(Room);
    *room = (Room){
        .kind = kind, .state = memory_new(kind->state_size), .saved_at_ms = call->now_ms, .used_at_ms = call->now_ms};
    TEXT_STORE(room->id, id);
    map_put(&rooms_of(call->host)->loaded, id, room);
    return room;
}

static void room_free(void *room)
{
    free(((Room *)room)->state);
    free(room);
}

static void unload(Host *host, Room *room)
{
    room_free(map_remove(&rooms_of(host)->loaded, room->id));
}

static void restore(void *data)
{
    const Snapshot *snapshot = data;
    if (snapshot->state)
        memcpy(snapshot->room->state, snapshot->state, snapshot->room->kind->state_size);
    else
        unload(snapshot->host, snapshot->room);
}

static void restore_on_rollback(Call *call, Room *room, const void *state)
{
    Snapshot *snapshot = ARENA_NEW(call->arena, Snapshot);
    *snapshot = (Snapshot){.host = call->host, .room = room, .state = state};
    tx_on_rollback(call->tx, restore, snapshot);
}

const void *room_change(Call *call, Room *room)
{
    const void *before = arena_copy(call->arena, room->state, room->kind->state_size);
    restore_on_rollback(call, room, before);
    return before;
}

static void mark_dirty(Call *call)
{
    Room *room = call_data(call, Room);
    room->saved_at_ms = call->now_ms;
    map_put(&rooms_of(call->host)->dirty, room->id, room);
}

Status room_store(Call *call, Room *room)
{
    TRY(tx_touch(call->tx, room->kind->table, room->id));
    call_on_commit(call, mark_dirty, CALL_DATA(Room, room));
    return OK;
}

static Status flush_dirty_rooms(Call *call)
{
    Map *dirty = &rooms_of(call->host)->dirty;
    for (const Room *room; (room = map_first(dirty)); map_remove(dirty, room->id)) {
        SCRATCH(arena);
        if (!room->deleted)
            TRY(tx_put(call->tx, room->kind->table, room->id, room->kind->encode(&arena, room->state)));
    }
    return OK;
}

Status room_create(Call *call, const RoomKind *kind, Room **room)
{
    *room = room_new(call, kind, call_new_id(call));
    restore_on_rollback(call, *room, NULL);
    return room_store(call, *room);
}

static void undelete(void *room)
{
    ((Room *)room)->deleted = false;
}

Status room_delete(Call *call, Room *room)
{
    ASSERT(LIST_EMPTY(&room->avatars));
    room->deleted = true;
    tx_on_rollback(call->tx, undelete, room);
    TRY(tx_delete(call->tx, room->kind->table, room->id));
    return call_emit(call, "room.deleted", V_MAP({"room", room_object(call->arena, room)}));
}

Room *room_conjure(Call *call, const RoomKind *kind, const char *id)
{
    ASSERT(!kind->table);
    Room *room = room_in_memory(call->host, id);
    if (!room) {
        room = room_new(call, kind, id);
        restore_on_rollback(call, room, NULL);
    }
    return room;
}

static Status load(Call *call, const RoomKind *kind, const char *id, Room **room)
{
    Value record;
    TRY(tx_get(call->tx, kind->table, id, &record));
    if (record.type == VALUE_NULL)
        return OK;
    *room = room_new(call, kind, id);
    Status status = kind->decode(call->arena, record, (*room)->state);
    if (status.error)
        unload(call->host, *room);
    return status;
}

Status room_open(Call *call, const RoomKind *kind, const char *id, Room **room)
{
    *room = room_in_memory(call->host, id);
    EACH_SYSTEM (system, call->version->setup->systems)
        for (const RoomKind *const *each = system->rooms; each && *each && !*room; each++)
            if ((*each)->table && strlen(id) == ID_SIZE - 1 && version_has_system(call->version, system->name))
                TRY(load(call, *each, id, room));
    if (!*room || (*room)->deleted || (kind && (*room)->kind != kind))
        return refuse(call, "no_such_room", "That place does not exist.");
    (*room)->used_at_ms = call->now_ms;
    if ((*room)->kind->table)
        tx_note_read(call->tx, (*room)->kind->table, id);
    return (*room)->kind->advance(call, *room);
}

Value room_object(Arena *arena, const Room *room)
{
    return value_object(arena, "Room", V_MAP({"id", v_text(room->id)}, {"kind", v_text(room->kind->name)}));
}

Status room_argument(Call *call, Room **room)
{
    const char *id = value_text(arg(call, "self"), "id");
    return room_open(call, NULL, id ? id : "", room);
}

static Status tick_room(Call *call)
{
    Room *room = call_data(call, Room);
    room->used_at_ms = call->now_ms;
    TRY(room->kind->advance(call, room));
    return room->kind->table && call->now_ms - room->saved_at_ms >= ROOM_SAVE_EVERY_MS ? room_store(call, room) : OK;
}

void rooms_tick(Host *host)
{
    Rooms *rooms = rooms_of(host);
    int64_t now_ms = clock_now_ms(&host->clock);
    MAP_EACH (entry, &rooms->loaded) {
        Room *room = entry->value;
        if (!LIST_EMPTY(&room->avatars))
            host_transact(host, "a room's tick", tick_room, CALL_DATA(Room, room));
        else if (now_ms - room->used_at_ms >= ROOM_UNLOAD_AFTER_MS && !map_get(&rooms->dirty, room->id))
            unload(host, room);
    }
    rooms->ticks++;
}

static void tick(void *data)
{
    Host *host = data;
    Rooms *rooms = rooms_of(host);
    if (host->stopping)
        return;
    rooms_tick(host);
    /* Aiming at a fixed grid keeps one late tick from delaying the rest. */
    int64_t elapsed_ms = monotonic_ms() - rooms->started_ms, next = elapsed_ms * ROOM_TICKS_PER_SECOND / SECOND_MS + 1;
    if (rooms->due_ms)
        histogram_add(&rooms->delays, (double)(elapsed_ms - rooms->due_ms));
    rooms->due_ms = next * SECOND_MS / ROOM_TICKS_PER_SECOND + 1;
    trigger_set(rooms->tick, rooms->due_ms - elapsed_ms);
}

static Status lua_room(Call *call)
{
    Room *room;
    Status status = room_open(call, NULL, arg_text(call, "id"), &room);
    if (status.error)
        return status_is(status, "no_such_room") ? OK : status;
    return call_return(call, room_object(call->arena, room));
}

static void start(Host *host)
{
    Rooms *rooms = rooms_of(host);
    rooms->started_ms = monotonic_ms();
    rooms->tick = trigger_timer(host->loop, tick, host);
    trigger_set(rooms->tick, 0);
}

static void stop(Host *host)
{
    Rooms *rooms = rooms_of(host);
    trigger_free(rooms->tick);
    map_free(&rooms->dirty, NULL);
    map_free(&rooms->loaded, room_free);
}

const System ROOMS_SYSTEM = {
    "rooms",
    "A room is a place that players walk about in, such as a colony. Places are in tiles: tile (x, y) covers x to x + "
    "1 and y to y + 1.",
    .events = EVENTS({"room.deleted", "A room is gone for good. Drop what you keep about it.",
                      FIELDS(OBJECT("room", "Room", "Which."))}),
    .classes =
        CLASSES({"Room", "A place.", FIELDS({"id", SCHEMA_NAME}, {"kind", SCHEMA_NAME, "Such as `\"colony\"`."})}),
    .functions = FUNCTIONS({"room", "Finds a room, even one that nobody is in, or gives `nil`.", lua_room, PHASE_READ,
                            FIELDS({"id", SCHEMA_NAME}), "Room?"}),
    .state_size = sizeof(Rooms),
    .start = start,
    .stop = stop,
    .before_commit = flush_dirty_rooms,
};
