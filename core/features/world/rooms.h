/* Rooms: stored worlds that live in memory while they are in use, and tick while someone is in them.
 *
 * A room's state is one flat block with no pointers, so undoing a transaction is a copy. It is a pure function of
 * its inputs and the time, so only inputs need storing: the rest is recovered by advancing. */
#pragma once

#include "base/histogram.h"
#include "kernel/host.h"

#include <sys/queue.h>

enum { ROOM_TICKS_PER_SECOND = 3 };
#define ROOM_SAVE_EVERY_MS (2 * MINUTE_MS)
#define ROOM_UNLOAD_AFTER_MS (5 * MINUTE_MS)

extern const System ROOMS_SYSTEM;

typedef struct Room {
    const RoomKind *kind;
    char id[ID_SIZE];
    void *state; /* change it only after room_change */
    LIST_HEAD(, Avatar) avatars;
    int64_t saved_at_ms, used_at_ms;
    bool deleted; /* it only waits to be unloaded */
} Room;

struct RoomKind {
    const char *name;
    const Table *table; /* room id → state. Without one its rooms are volatile, and need no codec */
    size_t state_size;
    Value (*encode)(Arena *arena, const void *state);
    Status (*decode)(Arena *arena, Value record, void *state);
    /* Takes it towards `call->now_ms`, by no more than a few milliseconds of work. The transaction may be read-only. */
    Status (*advance)(Call *call, Room *room);
    /* `{free, …}` with whatever else is there, or null beyond the edge. */
    Value (*tile)(Arena *arena, const Room *room, int64_t x, int64_t y);
    /* How far an avatar can reach, in tiles. */
    double (*reach)(const Version *version);
};

/* With a zeroed state, for the caller to fill in. */
Status room_create(Call *call, const RoomKind *kind, Room **room);
/* A volatile room, which starts from a zeroed state whenever it is not in memory. `id` is ID_SIZE long. */
Room *room_conjure(Call *call, const RoomKind *kind, const char *id);
/* Loads it if need be, and advances it. A NULL `kind` admits any. Refuses with `no_such_room`. */
Status room_open(Call *call, const RoomKind *kind, const char *id, Room **room);
/* Deletes a stored room that nobody is in, and emits `room.deleted`. It cannot be opened again. */
Status room_delete(Call *call, Room *room);
/* As it is, or NULL. */
Room *room_in_memory(const Host *host, const char *id);
/* Call this before changing the state, so that the change can be undone. Returns the state as it was. */
const void *room_change(Call *call, Room *room);
/* Makes the state part of this transaction's writes. It is encoded once for each batch. */
Status room_store(Call *call, Room *room);

/* `{id, kind}`, which is a Room in Lua. */
Value room_object(Arena *arena, const Room *room);
/* Opens the Room that a script has passed as `self`. */
Status room_argument(Call *call, Room **room);

/* Advances each occupied room, and unloads those long empty. The loop does this by itself. */
void rooms_tick(Host *host);
int64_t rooms_ticks(const Host *host);
/* From when each tick fell due until every room had had it. */
const Histogram *rooms_tick_delays(const Host *host);
size_t rooms_loaded(const Host *host);
