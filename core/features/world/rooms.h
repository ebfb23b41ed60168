/* Rooms: worlds that live in memory while they are in use. A RoomKind says what one kind of them is made of, and
 * RoomHooks let a system keep something in rooms of every kind, as actors are kept.
 *
 * A simulated room, such as a colony, undoes a transaction by copying its state back, so it moves whatever that points
 * to before changing it. The state is a pure function of its inputs and the time, so only inputs need storing: the rest
 * is recovered by advancing. It ticks while someone is there. */
#pragma once

#include "base/histogram.h"
#include "features/world/grid.h"
#include "kernel/host.h"

#include <sys/queue.h>

enum { ROOM_TICKS_PER_SECOND = 3, NAME_SIZE = 65 };
#define ROOM_SAVE_EVERY_MS (2 * MINUTE_MS)
#define ROOM_UNLOAD_AFTER_MS (5 * MINUTE_MS)

extern const System ROOMS_SYSTEM;

typedef TAILQ_HEAD(RoomQueue, Room) RoomQueue;

typedef struct Room {
    const RoomKind *kind;
    char id[ID_SIZE];
    char kind_name[NAME_SIZE]; /* what scripts call its kind */
    const char *key;           /* if its kind names rooms. The kind owns it */
    void *state;               /* change a simulated room's only after room_change */
    Grid grid;
    LIST_HEAD(, Avatar) avatars;
    struct ActorSet *actors; /* NULL until they are first needed */
    bool stored;             /* if not, it ends when it is unloaded */
    bool has_zones;
    bool deleted; /* it only waits to be freed */
    int64_t saved_at_ms, used_at_ms, lingers_ms;
    TAILQ_ENTRY(Room) trash_link;
    /* These are steps.c's. */
    RoomQueue *step_queue;
    TAILQ_ENTRY(Room) step_link;
    int64_t step_due_ms;
} Room;

struct RoomKind {
    const char *name;
    size_t state_size;
    /* Takes it towards `call->now_ms`, by no more than a few milliseconds of work. The transaction may be read-only. */
    Status (*advance)(Call *call, Room *room);
    /* `{free, …}` with whatever else is there, or null beyond the edge. */
    Value (*tile)(Arena *arena, const Version *version, const Room *room, int64_t x, int64_t y);
    /* How far an avatar can reach, in tiles, and how many it walks in a second. */
    double (*reach)(const Version *version, const Room *room);
    double (*speed)(const Version *version, const Room *room, Point at);
    /* If set, frees what its state points to. */
    void (*release)(Room *room);

    /* For a simulated room. */
    const Table *table; /* room id → state */
    Value (*encode)(Arena *arena, const void *state);
    Status (*decode)(Call *call, Value record, void *state);
    int size;                                             /* of its square map */
    int (*obstacles_at)(const void *state, int x, int y); /* see Grid */

    /* For any other, which keeps its own rows and sets its own `grid`. */
    Status (*load)(Call *call, const char *id, Room **room); /* leaves NULL if there is none */
    Status (*end)(Call *call, Room *room);                   /* one that is not stored has been empty for long enough */
    /* The zones that cover a point, as one bit for each, and the name of the zone with that bit. A zone keeps its
     * bit for as long as the room is in memory. */
    uint64_t (*zones_at)(const Room *room, Point at);
    const char *(*zone_name)(const Room *room, int bit);
    /* The mod whose share of time pays for hearing of those zones, or NULL. */
    Mod *(*zones_mod)(const Version *version, const Room *room);
};

struct Avatar;

struct RoomHooks {
    /* Outside any transaction. Returns when it next wants one: see steps.h. */
    int64_t (*step)(Host *host, Room *room, int64_t now_ms);
    /* A player has reported walking straight to there from `course.from`, which is about to change. No script may run.
     */
    void (*walking)(Host *host, struct Avatar *avatar, Point to);
    /* Inside the transaction that deletes it. */
    Status (*drop)(Call *call, Room *room);
    /* Just before its memory is freed. */
    void (*unload)(Host *host, Room *room);
    /* Likewise, as its player disconnects. */
    void (*release_avatar)(struct Avatar *avatar);
};

/* In the order of their systems, and ending in NULL. */
const RoomHooks *const *room_hooks(const Host *host);
#define EACH_ROOM_HOOKS(hooks, host)                                                                                   \
    for (const RoomHooks *const *hooks##_at = room_hooks(host), *hooks; (hooks = *hooks##_at); hooks##_at++)

/* A simulated room with a zeroed state, for the caller to fill in. */
Status room_create(Call *call, const RoomKind *kind, Room **room);
/* Any other, with a zeroed state. `id` is ID_SIZE long, and not in memory. Undoing the transaction unloads it. */
Room *room_add(Call *call, const RoomKind *kind, const char *id);
/* Updates the screens that list rooms of its kind. */
void room_note_listed(Call *call, const Room *room);
/* Loads it if need be, and advances it. A NULL `kind` admits any. Refuses with `no_such_room`.
 * A NULL `id` is refused like any other that names no room. */
Status room_open(Call *call, const RoomKind *kind, const char *id, Room **room);
/* The same, but a screen is not drawn again for each change to its state. The caller notes what was read. */
Status room_open_unwatched(Call *call, const RoomKind *kind, const char *id, Room **room);
/* Deletes a room that nobody is in, and emits `room.deleted`. The Room stays valid until the next tick. */
Status room_delete(Call *call, Room *room);
/* As it is, or NULL. */
Room *room_in_memory(const Host *host, const char *id);
/* id → Room. */
const Map *rooms_in_memory(const Host *host);
/* Call this before changing a simulated room's state, so that the change can be undone. Returns the state as it was. */
const void *room_change(Call *call, Room *room);
/* Makes that state part of this transaction's writes. It is encoded once for each batch. */
Status room_store(Call *call, Room *room);

/* `{id, kind, key}`, which is a Room in Lua. */
Value room_object(Arena *arena, const Room *room);
/* Opens the Room that a script has passed as `self`. */
Status room_argument(Call *call, Room **room);

/* Advances each simulated room that is occupied, and unloads any that is long empty. The loop does this by itself. */
void rooms_tick(Host *host);
int64_t rooms_ticks(const Host *host);
/* From when each tick fell due until every room had had it. */
const Histogram *rooms_tick_delays(const Host *host);
size_t rooms_loaded(const Host *host);
