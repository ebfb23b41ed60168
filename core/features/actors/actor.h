/* An actor, and the set of them that a room has. Steps change actors directly. A transaction goes through
 * actor_change, so that it can be undone one actor at a time. */
#pragma once

#include "features/actors/kinds.h"
#include "features/actors/paths.h"
#include "features/world/avatars.h"

enum { ROOM_MAX_ACTORS = 5000, SERVER_MAX_ACTORS = 250000, SERVER_MAX_DETAIL_BYTES = 128 << 20 };

extern const System ACTORS_SYSTEM;
/* Its rows are storage.c's. For screens, it also names actors that have none. */
extern const Table ACTORS;

/* A straight walk, in clock_steady_ms. The actor stands at `to` once it is over. */
typedef struct Leg {
    Point from, to;
    int64_t from_ms, to_ms;
} Leg;

typedef enum OrderType {
    ORDER_NONE,
    ORDER_GO,
    ORDER_FOLLOW,
    ORDER_FLEE,
    ORDER_WANDER,
    ORDER_PATROL,
    ORDER_FLY
} OrderType;
typedef enum Hits { HITS_PLAYERS = 1, HITS_ACTORS = 2 } Hits;

/* An actor or a player in the same room. `id` is empty for nobody. */
typedef struct Target {
    char id[ID_SIZE];
    bool is_player;
} Target;

typedef struct Order {
    OrderType type;
    Point goal;       /* where to go or fly, or what to wander round */
    Target target;    /* whom to follow or flee, or who shot it */
    double distance;  /* to keep, or to wander within */
    int64_t pause_ms; /* at each stop */
    int stop;         /* which of its `route` a patrol is making for */
    int hits;
} Order;

/* How an order is going. */
typedef struct Progress {
    Path path;
    Point aim;         /* what the path leads to */
    uint64_t revision; /* of the grid, when the leg was last checked */
    uint64_t path_revision;
    int64_t think_ms; /* when to look at its target again, or to end its pause */
    bool has_aim, searching, told_arrived, told_blocked;
} Progress;

/* What steps need to know of its kind and its settings, so that they look nothing up. */
typedef struct Traits {
    double speed, radius, near;
    unsigned callbacks; /* a bit for each ActorCallback that its kind has */
    bool inert;         /* no mod defines its kind */
    bool hidden, solid, is_prop;
} Traits;

typedef struct ActorState {
    Leg leg;
    Order order;
    uint32_t order_number; /* goes up with each order, so that news of an earlier one is dropped */
    Progress progress;
    Traits traits;
    int64_t health, max_health;
    int64_t timer_ms, ends_ms; /* on the game's clock, or 0 */
    bool removed, died;
} ActorState;

/* What `change` and `set` have given an actor, a patrol's points, and what `after` was told. */
typedef enum Detail { DETAIL_SHOWN, DETAIL_FIELDS, DETAIL_ROUTE, DETAIL_TIMER, DETAIL_COUNT } Detail;

typedef struct Actor {
    char id[ID_SIZE], kind[NAME_SIZE];
    uint32_t number; /* short, for clients */
    int size;        /* of the square of tiles that it fills, or 0 */
    bool stored;
    struct ActorSet *set;
    ActorState state;
    Packed details[DETAIL_COUNT];

    /* Where the set has it. */
    bool linked;
    Cell cell;
    LIST_ENTRY(Actor) in_cell, in_timed;
    bool timed;
    size_t moving_at, news_at; /* one more than its index in those arrays, or 0 */

    bool described; /* clients have had all but its latest leg */
    bool leg_told;  /* and that too */
    Cell told_cell; /* where they last heard that it was */
    bool was_told;  /* of it at all */
    uint64_t batch; /* which must be durable before they hear of its latest change */
    bool timer_queued, unsaved;
    uint64_t zones;
    uint8_t contact; /* scratch for senses.c */
} Actor;

typedef struct ActorArray {
    Actor **items;
    size_t count, capacity;
} ActorArray;

typedef LIST_HEAD(ActorList, Actor) ActorList;

typedef struct ActorSet {
    Host *host;
    Room *room;
    Map by_id;   /* oldest first, with those that the open transaction has removed */
    Map by_kind; /* kind → a Map like `by_id`, of those alone */
    ActorList *cells, timed;
    int width, height, cells_across; /* of the grid that `cells` fits */
    ActorArray moving;               /* those that have an order */
    ActorArray news;                 /* those of which clients have yet to hear something */
    size_t sensing;                  /* how many notice players */
    size_t first_to_plan;            /* in `moving` */
    int64_t next_timer_ms;           /* no timer is due before this */
    int64_t stepped_ms;
    uint32_t last_number;
    Rng rng;
    STAILQ_HEAD(EdgeQueue, Edge) edges;
    uint64_t hearing_turn; /* `host->turns` when the first of those began to be run, or 0 */
    size_t edge_count;
} ActorSet;

/* The system's state. */
typedef struct Actors {
    Pathfinder *pathfinder;
    size_t count, detail_bytes;
} Actors;

Actors *actors_of(const Host *host);

static inline Point actor_place(const Actor *actor, int64_t now_ms)
{
    const Leg *leg = &actor->state.leg;
    if (now_ms >= leg->to_ms)
        return leg->to;
    return point_between(leg->from, leg->to,
                         (double)MAX(now_ms - leg->from_ms, 0) / (double)(leg->to_ms - leg->from_ms));
}

static inline bool actor_is_live(const Actor *actor)
{
    return !actor->state.removed && !actor->state.traits.inert;
}

static inline bool actor_is_shown(const Actor *actor)
{
    return actor_is_live(actor) && !actor->state.traits.hidden;
}

static inline bool actor_hears(const Actor *actor, ActorCallback callback)
{
    return actor->state.traits.callbacks & 1U << callback;
}

static inline bool actor_senses_players(const Actor *actor)
{
    return actor->state.traits.callbacks & (1U << ON_NEAR | 1U << ON_FAR | 1U << ON_TOUCH);
}

/* From a point to the edge of its circle or square, where it stands at `at`. */
double actor_distance(const Actor *actor, Point at, Point from);
/* One of its details, or null. */
Value actor_detail(Arena *arena, const Actor *actor, Detail detail);

/* An empty set, which becomes the room's. */
ActorSet *actor_set_new(Host *host, Room *room);
void actor_set_free(ActorSet *set);
/* Call this whenever the room's grid has been replaced, undoing included. */
void actor_set_refit(ActorSet *set);
/* NULL unless it is live. */
Actor *actor_find(const ActorSet *set, const char *id);
/* The actors whose cells come within `radius` of a point. */
#define EACH_ACTOR_AROUND(actor, set, at, radius)                                                                      \
    for (CellWalk actor##_walk = cell_walk(set, at, radius); cell_walk_next(&actor##_walk);)                           \
        for (Actor *actor = LIST_FIRST(actor##_walk.list); actor; actor = LIST_NEXT(actor, in_cell))
#define EACH_ACTOR(actor, set) EACH_ACTOR_IN (actor, &(set)->by_id)
#define EACH_ACTOR_IN(actor, by_id)                                                                                    \
    MAP_EACH (actor##_entry, by_id)                                                                                    \
        for (Actor *actor = actor##_entry->value; actor; actor = NULL)

typedef struct CellWalk {
    const ActorSet *set;
    Cell first, last, at;
    const ActorList *list;
} CellWalk;

CellWalk cell_walk(const ActorSet *set, Point at, double radius);
bool cell_walk_next(CellWalk *walk);

/* Adds one that has `id`, `kind`, `size`, `stored`, `state` and `details` filled in. This cannot be undone, unless
 * `call` is given. The set then owns it. */
void actor_add(Call *call, ActorSet *set, Actor *actor);
/* Gives it another state, as part of the transaction. `noticed` is whether clients need to hear of more than its leg.
 */
void actor_change(Call *call, Actor *actor, ActorState state, bool noticed);
void actor_replace_detail(Call *call, Actor *actor, Detail detail, Value value);
/* Fails a script that has taken the details of all actors past their limit. */
Status actors_check_memory(Call *call);
Traits actor_traits(Arena *arena, const Version *version, const Actor *actor);

/* For steps. */
void actor_set_leg(Actor *actor, Leg leg);
void actor_end_order(Actor *actor);
void actor_keep_in_cell(Actor *actor, Point at);
/* Clients have had all its news. One that was removed is freed. */
void actor_settle_news(Actor *actor);
/* What screens that read it depend on: "ROOM/KIND/ID", so that one which asks for a kind is not drawn again for others.
 */
const char *actor_watch_key(Call *call, const Actor *actor);
/* For EACH_ACTOR_IN. */
Map *actors_of_kind(ActorSet *set, const char *kind);
