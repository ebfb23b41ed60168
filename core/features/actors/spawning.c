#include "features/actors/spawning.h"

#include "features/actors/edges.h"
#include "features/actors/orders.h"
#include "features/actors/show.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/actors/typed_fields.h"

void actor_reveal(Call *call, const ActorSet *set, Value shown)
{
    if (value_has(shown, "figure") || value_has(shown, "holds"))
        EACH_AVATAR (avatar, set->room)
            looks_reveal(call, avatar->player, shown);
}

static Status check_room_for_one(Call *call, const ActorSet *set, Point at)
{
    if (!grid_has_point(&set->room->grid, at))
        return mistake(call, "an actor cannot be at %g, %g, which is beyond the edge of the room", at.x, at.y);
    if (set->by_id.count >= ROOM_MAX_ACTORS)
        return mistake(call, "a room may have at most %d actors", ROOM_MAX_ACTORS);
    if (actors_of(call->host)->count >= SERVER_MAX_ACTORS)
        return mistake(call, "a server may have at most %d actors in memory", SERVER_MAX_ACTORS);
    return OK;
}

static Status create(Call *call, ActorSet *set, const ActorKind *kind, Point at, Value options, Actor **made)
{
    Value shown = show_pick(call->arena, ACTOR_CHANGE, options), fields = value_get(options, "fields");
    TRY(check_room_for_one(call, set, at));
    TRY(typed_fields_check(call, kind->fields, &fields));
    at = actor_snap(kind->size, at);
    int64_t health = value_has(options, "health") ? value_int(options, "health") : kind->health;
    Actor *actor = *made = NEW(Actor);
    *actor = (Actor){
        .size = kind->size,
        .stored = kind->stored && set->room->stored,
        .state = {.leg = {.from = at, .to = at},
                  .health = health,
                  .max_health = health,
                  .ends_ms = value_has(options, "lasts") ? call->now_ms + value_int(options, "lasts") : 0},
        .details = {
            [DETAIL_SHOWN] = packed_new(call->arena, shown), [DETAIL_FIELDS] = packed_new(call->arena, fields)}};
    TEXT_STORE(actor->id, call_new_id(call));
    TEXT_STORE(actor->kind, kind->name);
    actor->state.traits = actor_traits(call->arena, call->version, actor);
    actor_add(call, set, actor);
    if (shown.count || fields.count)
        TRY(actors_check_memory(call));
    actor_reveal(call, set, shown);
    return actor->state.traits.solid ? avatars_unstick(call, set->room) : OK;
}

Status actor_spawn(Call *call, ActorSet *set, const ActorKind *kind, Point at, Value options, Actor **actor)
{
    TRY(create(call, set, kind, at, options, actor));
    TRY(actor_store(call, *actor));
    return actor_call(call, *actor, ON_SPAWN, V_NULL);
}

static Status kind_argument(Call *call, ActorSet **set, const ActorKind **kind)
{
    TRY(actor_set_argument(call, set));
    TRY(actor_kind_require(call, arg_text(call, "kind"), kind));
    return (*kind)->is_prop ? mistake(call, "%s is a prop; use Room:place", (*kind)->name) : OK;
}

static Status room_spawn(Call *call)
{
    ActorSet *set;
    const ActorKind *kind;
    Actor *actor;
    TRY(kind_argument(call, &set, &kind));
    Value options = arg(call, "options");
    if (value_has(options, "x") == value_has(options, "at") || value_has(options, "y") == value_has(options, "at"))
        return mistake(call, "Room:spawn: say where with x and y, or else with at");
    Point at = {value_number(options, "x"), value_number(options, "y")};
    if (value_has(options, "at"))
        TRY(spot_read(call, set, value_get(options, "at"), &at));
    TRY(actor_spawn(call, set, kind, at, options, &actor));
    call->result = actor_object(call, actor);
    return OK;
}

static Status aim(Call *call, const ActorSet *set, Value options, Point *from, Order *order)
{
    Value shooter = value_get(options, "from");
    Point toward;
    *order = (Order){.type = ORDER_FLY};
    TRY(spot_read(call, set, shooter, from));
    TRY(spot_read(call, set, value_get(options, "toward"), &toward));
    if (value_is(shooter, "Actor") || value_is(shooter, "Player"))
        TRY(target_read(call, shooter, &order->target));
    const char *hits = value_has(options, "hits") ? value_text(options, "hits")
                       : order->target.is_player  ? "actors"
                                                  : "players";
    bool all = text_equal(hits, "all");
    order->hits =
        (all || text_equal(hits, "players") ? HITS_PLAYERS : 0) | (all || text_equal(hits, "actors") ? HITS_ACTORS : 0);
    double angle = atan2(toward.y - from->y, toward.x - from->x), range = value_number(options, "range");
    order->goal = (Point){from->x + cos(angle) * range, from->y + sin(angle) * range};
    return OK;
}

/* A flight is never stored. */
static Status room_shoot(Call *call)
{
    ActorSet *set;
    const ActorKind *kind;
    Actor *shot;
    Point from;
    Order order;
    TRY(kind_argument(call, &set, &kind));
    if (kind->size)
        return mistake(call, "%s has a size, and so cannot fly", kind->name);
    TRY(aim(call, set, arg(call, "options"), &from, &order));
    TRY(create(call, set, kind, from, arg(call, "options"), &shot));
    shot->stored = false;
    ActorState state = shot->state;
    Point to = grid_advance(&set->room->grid, from, order.goal, BLOCKS_SIGHT);
    int64_t now_ms = steady_now_ms(call);
    state.order = order;
    state.leg = (Leg){.from = from,
                      .to = to,
                      .from_ms = now_ms,
                      .to_ms = now_ms + llround(point_distance(from, to) / state.traits.speed * 1000)};
    actor_change(call, shot, state, true);
    TRY(actor_call(call, shot, ON_SPAWN, V_NULL));
    call->result = actor_object(call, shot);
    return OK;
}

// clang-format off
#define OWN_FIELDS {"fields", SCHEMA_ANY, "Values for its kind's fields.", .type_name = "table", .optional = true}
// clang-format on

static const Schema SPAWN_OPTIONS[] = {
    {"x", SCHEMA_NUMBER, "Of its centre.", .optional = true},
    {"y", SCHEMA_NUMBER, .optional = true},
    {"at", SPOT, .doc = "In place of `x` and `y`: a marker, say, or an actor that has died.", .optional = true},
    {"health", SCHEMA_INT, "In place of its kind's.", 1, ACTOR_MAX_HEALTH, .optional = true},
    {"lasts", SCHEMA_DURATION, "It is then removed.", .min = 1, .optional = true},
    OWN_FIELDS,
    ACTOR_CHANGE_FIELDS,
    {NULL},
};

static const Schema SHOT_OPTIONS[] = {
    {"from", SPOT, .doc = "It does not hit whoever this is."},
    {"toward", SPOT},
    {"range", SCHEMA_NUMBER, "How far it flies, past `toward` if that is nearer.", 0.1, 64, DEFAULT_INT(12)},
    {"hits", SCHEMA_CHOICE, "By default a player's hits actors that have health, and any other hits players.",
     .choices = NAMES("players", "actors", "all", "nothing"), .optional = true},
    OWN_FIELDS,
    ACTOR_CHANGE_FIELDS,
    {NULL},
};

const Function SPAWNING_FUNCTIONS[] = {
    {"Room:spawn", "Brings an actor into the room.", room_spawn, PHASE_WRITE,
     FIELDS(SELF("Room"), {"kind", SCHEMA_NAME},
            {"options", SCHEMA_RECORD, .fields = SPAWN_OPTIONS, .type_name = "SpawnOptions"}),
     "Actor"},
    {"Room:shoot",
     "Spawns an actor that flies straight at its kind's speed. It ends with `on_hit`, with `on_blocked` at a wall, or "
     "with `on_arrived` at its range, and is then removed.",
     room_shoot, PHASE_WRITE,
     FIELDS(SELF("Room"), {"kind", SCHEMA_NAME},
            {"options", SCHEMA_RECORD, .fields = SHOT_OPTIONS, .type_name = "ShotOptions"}),
     "Actor"},
    {NULL},
};
