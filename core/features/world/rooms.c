#include "features/world/rooms.h"

typedef struct Rooms {
    Map loaded;
    Map dirty;       /* rooms changed since the last batch */
    RoomQueue trash; /* deleted, and freed at the next tick */
    const RoomHooks **hooks;
    Trigger *tick;
    int64_t ticks, started_ms, due_ms;
    Histogram delays;
} Rooms;

/* Has no rows. It names, for screens, the list of rooms of one kind, or with "" of all. */
static const Table ROOMS_OF_KIND = {.name = "rooms_of_kind", .version = 1};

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

const Map *rooms_in_memory(const Host *host)
{
    return &rooms_of(host)->loaded;
}

const RoomHooks *const *room_hooks(const Host *host)
{
    return rooms_of(host)->hooks;
}

Room *room_in_memory(const Host *host, const char *id)
{
    return map_get(&rooms_of(host)->loaded, id);
}

static Room *room_new(const Call *call, const RoomKind *kind, const char *id)
{
    Room *room = NEW(Room);
    *room = (Room){.kind = kind,
                   .state = memory_new(kind->state_size),
                   .grid = {.width = kind->size, .height = kind->size, .obstacles_at = kind->obstacles_at},
                   .stored = kind->table,
                   .saved_at_ms = call->now_ms,
                   .used_at_ms = call->now_ms,
                   .lingers_ms = ROOM_UNLOAD_AFTER_MS};
    room->grid.source = room->state;
    TEXT_STORE(room->id, id);
    TEXT_STORE(room->kind_name, kind->name);
    map_put(&rooms_of(call->host)->loaded, id, room);
    return room;
}

static void room_free(Host *host, Room *room)
{
    EACH_ROOM_HOOKS(hooks, host)
    if (hooks->unload)
        hooks->unload(host, room);
    if (room->kind->release)
        room->kind->release(room);
    free(room->state);
    free(room);
}

static void unload(Host *host, Room *room)
{
    room_free(host, map_remove(&rooms_of(host)->loaded, room->id));
}

static void restore(void *data)
{
    const Snapshot *snapshot = data;
    snapshot->room->grid.revision++;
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
    room->grid.revision++;
    return before;
}

static void mark_dirty(Call *call)
{
    Room *room = call_data(call, Room);
    room->saved_at_ms = call->now_ms;
    if (!room->deleted)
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

void room_note_listed(Call *call, const Room *room)
{
    call_note_change(call, &ROOMS_OF_KIND, room->kind_name);
    call_note_change(call, &ROOMS_OF_KIND, "");
}

Room *room_add(Call *call, const RoomKind *kind, const char *id)
{
    Room *room = room_new(call, kind, id);
    restore_on_rollback(call, room, NULL);
    return room;
}

static void undelete(void *data)
{
    const Snapshot *snapshot = data;
    snapshot->room->deleted = false;
    map_put(&rooms_of(snapshot->host)->loaded, snapshot->room->id, snapshot->room);
}

/* Whoever is working on the room may still hold it, so it is not freed here. */
static void discard(Call *call)
{
    Room *room = call_data(call, Room);
    map_remove(&rooms_of(call->host)->dirty, room->id);
    TAILQ_INSERT_TAIL(&rooms_of(call->host)->trash, room, trash_link);
}

Status room_delete(Call *call, Room *room)
{
    ASSERT(LIST_EMPTY(&room->avatars));
    Snapshot *snapshot = ARENA_NEW(call->arena, Snapshot);
    *snapshot = (Snapshot){.host = call->host, .room = room};
    room->deleted = true;
    map_remove(&rooms_of(call->host)->loaded, room->id);
    tx_on_rollback(call->tx, undelete, snapshot);
    room_note_listed(call, room);
    call_on_commit(call, discard, CALL_DATA(Room, room));
    if (room->kind->table)
        TRY(tx_delete(call->tx, room->kind->table, room->id));
    EACH_ROOM_HOOKS(hooks, call->host)
    if (hooks->drop)
        TRY(hooks->drop(call, room));
    return call_emit(call, "room.deleted", V_MAP({"room", room_object(call->arena, room)}));
}

static Status load(Call *call, const RoomKind *kind, const char *id, Room **room)
{
    if (!kind->table)
        return kind->load ? kind->load(call, id, room) : OK;
    Value record;
    TRY(tx_get(call->tx, kind->table, id, &record));
    if (record.type == VALUE_NULL)
        return OK;
    *room = room_new(call, kind, id);
    Status status = kind->decode(call, record, (*room)->state);
    if (status.error)
        unload(call->host, *room);
    return status;
}

static Status find(Call *call, const RoomKind *kind, const char *id, Room **room)
{
    id = id ? id : "";
    *room = room_in_memory(call->host, id);
    EACH_SYSTEM (system, call->version->setup->systems)
        for (const RoomKind *const *each = system->rooms; each && *each && !*room; each++)
            if ((!kind || *each == kind) && strlen(id) == ID_SIZE - 1 &&
                version_has_system(call->version, system->name))
                TRY(load(call, *each, id, room));
    if (!*room || (kind && (*room)->kind != kind))
        return refuse(call, "no_such_room", "That place does not exist.");
    if ((*room)->stored)
        (*room)->used_at_ms = call->now_ms;
    return OK;
}

Status room_open_unwatched(Call *call, const RoomKind *kind, const char *id, Room **room)
{
    TRY(find(call, kind, id, room));
    return (*room)->kind->advance(call, *room);
}

Status room_open(Call *call, const RoomKind *kind, const char *id, Room **room)
{
    TRY(find(call, kind, id, room));
    if ((*room)->kind->table)
        tx_note_read(call->tx, (*room)->kind->table, id);
    return (*room)->kind->advance(call, *room);
}

Value room_object(Arena *arena, const Room *room)
{
    return value_object(arena, "Room",
                        V_MAP({"id", v_text(room->id)}, {"kind", v_text(room->kind_name)}, {"key", v_text(room->key)}));
}

Status room_argument(Call *call, Room **room)
{
    return room_open(call, NULL, value_text(arg(call, "self"), "id"), room);
}

static Status tick_room(Call *call)
{
    Room *room = call_data(call, Room);
    room->used_at_ms = call->now_ms;
    TRY(room->kind->advance(call, room));
    return room->kind->table && call->now_ms - room->saved_at_ms >= ROOM_SAVE_EVERY_MS ? room_store(call, room) : OK;
}

static bool has_lingered(const Room *room, int64_t now_ms)
{
    return LIST_EMPTY(&room->avatars) && now_ms - room->used_at_ms >= room->lingers_ms;
}

static Status end_room(Call *call)
{
    Room *room = call_data(call, Room);
    room->used_at_ms = call->now_ms; /* If this fails, it is tried again after as long. */
    return room->kind->end(call, room);
}

static void empty_trash(Host *host)
{
    RoomQueue *trash = &rooms_of(host)->trash;
    for (Room *room; (room = TAILQ_FIRST(trash)); room_free(host, room))
        TAILQ_REMOVE(trash, room, trash_link);
}

/* The transactions here can open and delete any room, so it works from a list. A deleted one stays valid meanwhile. */
void rooms_tick(Host *host)
{
    SCRATCH(arena);
    Rooms *rooms = rooms_of(host);
    int64_t now_ms = clock_now_ms(&host->clock);
    empty_trash(host);
    Room **all = ARENA_ARRAY(&arena, Room *, rooms->loaded.count + 1), **next = all;
    MAP_EACH (entry, &rooms->loaded)
        *next++ = entry->value;
    for (Room *room; (room = *all); all++) {
        if (room->deleted)
            continue;
        if (!LIST_EMPTY(&room->avatars) && room->kind->size)
            host_transact(host, "a room's tick", tick_room, CALL_DATA(Room, room));
        else if (has_lingered(room, now_ms) && !room->stored)
            host_transact(host, "ending a room", end_room, CALL_DATA(Room, room));
        else if (has_lingered(room, now_ms) && !map_get(&rooms->dirty, room->id))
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

static Status lua_rooms(Call *call)
{
    call->result = V_EMPTY_LIST;
    MAP_EACH (entry, &rooms_of(call->host)->loaded) {
        const Room *room = entry->value;
        if (!value_has(call->args, "kind") || text_equal(room->kind_name, arg_text(call, "kind")))
            value_push(call->arena, &call->result, room_object(call->arena, room));
    }
    tx_note_read(call->tx, &ROOMS_OF_KIND, value_has(call->args, "kind") ? arg_text(call, "kind") : "");
    return OK;
}

static Status room_size(Call *call)
{
    Room *room;
    TRY(room_argument(call, &room));
    return call_return(call, V_MAP({"width", v_int(room->grid.width)}, {"height", v_int(room->grid.height)}));
}

static const RoomHooks **gather_hooks(Host *host)
{
    size_t count = 0;
    EACH_SYSTEM (system, host->setup->systems)
        count += system->room_hooks != NULL;
    const RoomHooks **hooks = ARENA_ARRAY(&host->arena, const RoomHooks *, count + 1), **next = hooks;
    EACH_SYSTEM (system, host->setup->systems)
        if (system->room_hooks)
            *next++ = system->room_hooks;
    return hooks;
}

static void start(Host *host)
{
    Rooms *rooms = rooms_of(host);
    rooms->hooks = gather_hooks(host);
    TAILQ_INIT(&rooms->trash);
    rooms->started_ms = monotonic_ms();
    rooms->tick = trigger_timer(host->loop, tick, host);
    trigger_set(rooms->tick, 0);
}

static void stop(Host *host)
{
    Rooms *rooms = rooms_of(host);
    trigger_free(rooms->tick);
    map_free(&rooms->dirty, NULL);
    empty_trash(host);
    for (Room *room; (room = map_first(&rooms->loaded));)
        unload(host, room);
    map_free(&rooms->loaded, NULL);
}

const System ROOMS_SYSTEM = {
    "rooms",
    "A room is a place that players walk about in, such as a colony. Places are in tiles: tile (x, y) covers x to x + "
    "1 and y to y + 1.",
    .events = EVENTS({"room.deleted", "A room is gone for good. Drop what you keep about it.",
                      FIELDS(OBJECT("room", "Room", "Which."))}),
    .classes = CLASSES({"Room", "Somewhere to walk about: a colony, or one instance of a place.",
                        FIELDS({"id", SCHEMA_NAME}, {"kind", SCHEMA_NAME, "Such as `\"colony\"`."},
                               {"key", SCHEMA_LINE, "Of an instance of a place.", .optional = true})},
                       {"Size", "In tiles.", FIELDS({"width", SCHEMA_INT}, {"height", SCHEMA_INT})}),
    .functions = FUNCTIONS({"room", "Finds a room, even one that nobody is in, or gives `nil`.", lua_room, PHASE_READ,
                            FIELDS({"id", SCHEMA_NAME}), "Room?"},
                           {"rooms", "The rooms that are in use or were lately, or those of one kind.", lua_rooms,
                            PHASE_READ, FIELDS({"kind", SCHEMA_NAME, .optional = true}), "Room[]"},
                           {"Room:size", "How large its map is.", room_size, PHASE_READ, FIELDS(SELF("Room")), "Size"}),
    .state_size = sizeof(Rooms),
    .start = start,
    .stop = stop,
    .before_commit = flush_dirty_rooms,
};
