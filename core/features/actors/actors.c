#include "features/actors/actors.h"

#include "features/actors/avatar_state.h"
#include "features/actors/edges.h"
#include "features/actors/effects.h"
#include "features/actors/health.h"
#include "features/actors/methods.h"
#include "features/actors/motion.h"
#include "features/actors/orders.h"
#include "features/actors/props.h"
#include "features/actors/queries.h"
#include "features/actors/replication.h"
#include "features/actors/senses.h"
#include "features/actors/spawning.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/actors/verbs.h"
#include "features/actors/viewers.h"
#include "features/looks/looks.h"
#include "features/metrics/metrics.h"
#include "features/world/steps.h"

/* The game's clock can jump, so a far timer is looked at again this often. */
#define LONGEST_SLEEP_MS MINUTE_MS

static int64_t step(Host *host, Room *room, int64_t now_ms)
{
    ActorSet *set = room->actors;
    if (!set)
        return STEP_NEVER;
    if (LIST_EMPTY(&room->avatars))
        return replication_step(set, now_ms) ? now_ms + STEP_MS : STEP_NEVER;
    int64_t game_ms = set->next_timer_ms == INT64_MAX ? 0 : clock_now_ms(&host->clock);
    /* Senses come first, so that they see the end of a leg before the next replaces it. */
    bool busy = senses_step(set, now_ms);
    senses_check_timers(set, game_ms);
    edges_run(set);
    if (room->deleted)
        return STEP_NEVER;
    motion_step(set, now_ms);
    edges_run(set);
    busy |= replication_step(set, now_ms);
    if (busy || set->moving.count || set->edge_count)
        return now_ms + STEP_MS;
    return set->next_timer_ms == INT64_MAX ? STEP_NEVER : now_ms + MIN(set->next_timer_ms - game_ms, LONGEST_SLEEP_MS);
}

static void unload(Host *host, Room *room)
{
    pathfinder_forget(actors_of(host)->pathfinder, &room->grid);
    if (!room->actors)
        return;
    edges_free(room->actors);
    actor_set_free(room->actors);
}

Status actors_unstick(Call *call, Room *room)
{
    ActorSet *set;
    TRY(actor_set_load(call, room, &set));
    TRY(avatars_unstick(call, room));
    room_step_within(call->host, room, 0);
    /* Searching the whole map is dear, so all who have no open ground nearby go where the first of them went. */
    Point refuge = {-1, -1};
    EACH_ACTOR(actor, set)
    {
        Point at = actor_place(actor, steady_now_ms(call));
        OrderType order = actor->state.order.type;
        bool walks = order != ORDER_NONE && order != ORDER_FLY;
        if (actor->state.removed || (walks ? grid_is_open(&room->grid, at) : grid_has_point(&room->grid, at)))
            continue;
        Point nearby = grid_open_nearby(&room->grid, at);
        if (!grid_is_open(&room->grid, nearby) && !grid_has_point(&room->grid, refuge))
            refuge = grid_nearest_open(&room->grid, at);
        TRY(actor_put(call, actor, grid_is_open(&room->grid, nearby) ? nearby : refuge));
    }
    return OK;
}

static Status entered(Call *call)
{
    const Avatar *avatar = avatar_of(call->host, value_text(arg(call, "player"), "id"));
    if (!avatar)
        return OK;
    ActorSet *set;
    TRY(actor_set_load(call, avatar->room, &set));
    EACH_ACTOR(actor, set)
    if (actor->details[DETAIL_SHOWN].size && actor_is_shown(actor))
        looks_reveal(call, avatar->player, actor_detail(call->arena, actor, DETAIL_SHOWN));
    return avatar_state_introduce(call, avatar);
}

static Status left(Call *call)
{
    const Room *room = room_in_memory(call->host, value_text(arg(call, "room"), "id"));
    return room && room->actors && LIST_EMPTY(&room->avatars) ? actors_store_walkers(call, room->actors) : OK;
}

static bool traits_equal(const Traits *a, const Traits *b)
{
    return a->speed == b->speed && a->radius == b->radius && a->near == b->near && a->callbacks == b->callbacks &&
           a->inert == b->inert && a->hidden == b->hidden && a->solid == b->solid && a->is_prop == b->is_prop;
}

static void tell_again(Call *call)
{
    replication_restart(call_data(call, ActorSet));
}

/* Health and fields are the actor's own, and stay as they are. */
static Status adopt_kinds(Call *call, ActorSet *set)
{
    EACH_ACTOR(actor, set)
    {
        SCRATCH(arena);
        ActorState state = actor->state;
        state.traits = actor_traits(&arena, call->version, actor);
        if (traits_equal(&state.traits, &actor->state.traits))
            continue;
        if (state.traits.inert) {
            Point at = actor_place(actor, steady_now_ms(call));
            state.leg = (Leg){.from = at, .to = at};
            state.progress = (Progress){0};
        }
        actor_change(call, actor, state, true);
    }
    call_on_commit(call, tell_again, CALL_DATA(ActorSet, set));
    return set->room->grid.solid_actors ? avatars_unstick(call, set->room) : OK;
}

static Status adopt(Call *call)
{
    MAP_EACH (entry, rooms_in_memory(call->host))
        if (((Room *)entry->value)->actors)
            TRY(adopt_kinds(call, ((Room *)entry->value)->actors));
    return OK;
}

/* A client asks for the catalog again when its language changes, and the next step then tells it the actors' names. */
static Status catalog(Call *call)
{
    const Avatar *avatar = avatar_of(call->host, call->player);
    if (avatar)
        room_step_within(call->host, avatar->room, 0);
    Value verbs = V_EMPTY_LIST;
    TRY(verbs_describe(call, &verbs));
    props_describe_verbs(call, &verbs);
    TRY(call_add(call, "verbs", verbs));
    return actor_kinds_catalog(call);
}

static Status metrics(Call *call)
{
    size_t moving = 0;
    MAP_EACH (entry, rooms_in_memory(call->host)) {
        const Room *room = entry->value;
        moving += room->actors && !LIST_EMPTY(&room->avatars) ? room->actors->moving.count : 0;
    }
    metric_gauge(call, "actors", "Actors in memory.", (double)actors_of(call->host)->count);
    metric_gauge(call, "actors_moving", "Those that have an order, in rooms where someone is.", (double)moving);
    return OK;
}

static void start(Host *host)
{
    actors_of(host)->pathfinder = pathfinder_new();
}

static void stop(Host *host)
{
    pathfinder_free(actors_of(host)->pathfinder);
}

// clang-format off
#define WHO OBJECT("player", "Player", "Who.")
#define WHERE OBJECT("room", "Room", "Where.")
#define BY {"by", SOMEONE, .doc = "Who struck, if the mod said.", .optional = true}
// clang-format on

static const Schema ZONE_PASSAGE[] = {WHO, WHERE, {"zone", SCHEMA_NAME}, {NULL}};
static const Schema BLOW[] = {WHO, WHERE, {"amount", SCHEMA_INT}, BY, {NULL}};

const System ACTORS_SYSTEM = {
    .name = "actors",
    .doc = "Actors are what mods put in rooms, and the server moves. [Places and actors](places.md) has the rules.",
    .functions = FUNCTION_LISTS(ACTOR_KIND_FUNCTIONS, VERB_FUNCTIONS, SPAWNING_FUNCTIONS, ACTOR_QUERIES, ACTOR_METHODS,
                                ORDER_FUNCTIONS, HEALTH_FUNCTIONS, AVATAR_STATE_FUNCTIONS, EFFECT_FUNCTIONS),
    .events = EVENTS({"actor.died", "An actor has lost the last of its health.",
                      FIELDS(OBJECT("actor", "Actor", "As it was."), WHERE, BY)},
                     {"player.hurt", "A player has survived a blow.", BLOW},
                     {"player.died", "A player has lost the last of their health, and is down.", BLOW},
                     {"zone.entered", "A player has come into a zone.", ZONE_PASSAGE},
                     {"zone.left", "A player has gone out of a zone, and is still in its room.", ZONE_PASSAGE}),
    .listeners = LISTENERS({"room.entered", entered}, {"room.left", left}),
    .classes = CLASSES({"Actor", "Something in a room. Its fields here are as of when the server last handed it over.",
                        FIELDS({"id", SCHEMA_NAME}, {"kind", SCHEMA_NAME}, {"room_id", SCHEMA_NAME},
                               {"x", SCHEMA_NUMBER, "Of its centre."}, {"y", SCHEMA_NUMBER},
                               {"health", SCHEMA_INT, .optional = true}, {"max_health", SCHEMA_INT, .optional = true})},
                       {"Health", "A player's.", FIELDS({"health", SCHEMA_INT}, {"max_health", SCHEMA_INT})},
                       {"Nearby", "Who is in an area, nearest first.",
                        FIELDS({"actors", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "Actor")},
                               {"players", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "Player")})}),
    .room_hooks = &(const RoomHooks){.step = step,
                                     .walking = senses_follow_walk,
                                     .drop = actors_drop_rows,
                                     .unload = unload,
                                     .release_avatar = viewer_free},
    .tables = TABLES(&ACTORS),
    .migrations = ACTOR_MIGRATIONS,
    .link = verbs_link,
    .adopt = adopt,
    .state_size = sizeof(Actors),
    .start = start,
    .stop = stop,
    .catalog = catalog,
    .metrics = metrics,
};
