#include "features/actors/orders.h"

#include "features/actors/storage.h"
#include "features/actors/targets.h"

enum { MAX_STOPS = 64 };

Point actor_snap(int size, Point at)
{
    double half = size / 2.0;
    return size ? (Point){floor(at.x - half + 0.5) + half, floor(at.y - half + 0.5) + half} : at;
}

static Status give_order(Call *call, Actor *actor, Order order)
{
    if (actor->size && order.type != ORDER_NONE)
        return mistake(call, "%s has a size, and so cannot walk; use Actor:move_to", actor->kind);
    ActorState state = actor->state;
    int64_t now_ms = steady_now_ms(call);
    Point at = actor_place(actor, now_ms);
    if (state.leg.to_ms > now_ms)
        state.leg = (Leg){.from = at, .to = at, .from_ms = now_ms, .to_ms = now_ms};
    state.order = order;
    state.order_number++;
    state.progress = (Progress){0};
    return actor_update(call, actor, state, false);
}

Status actor_put(Call *call, Actor *actor, Point at)
{
    ActorState state = actor->state;
    at = actor_snap(actor->size, at);
    state.leg = (Leg){.from = at, .to = at};
    state.progress = (Progress){0};
    TRY(actor_update(call, actor, state, true));
    return state.traits.solid ? avatars_unstick(call, actor->set->room) : OK;
}

static Status go_to(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    return give_order(call, actor, (Order){.type = ORDER_GO, .goal = {arg_number(call, "x"), arg_number(call, "y")}});
}

/* Being told again what it is already doing does not make it stop and think. */
static Status keep_distance(Call *call)
{
    Actor *actor;
    Order order = {.type = *call_data(call, OrderType), .distance = value_number(arg(call, "options"), "distance")};
    TRY(actor_argument(call, &actor));
    TRY(target_read(call, arg(call, "target"), &order.target));
    const Order *old = &actor->state.order;
    if (old->type == order.type && old->distance == order.distance && text_equal(old->target.id, order.target.id) &&
        actor->state.progress.has_aim)
        return OK;
    return give_order(call, actor, order);
}

static Status wander(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    Value options = arg(call, "options");
    Order order = {.type = ORDER_WANDER,
                   .goal = actor_place(actor, steady_now_ms(call)),
                   .distance = value_number(options, "radius"),
                   .pause_ms = value_int(options, "pause")};
    if (value_has(options, "around"))
        TRY(spot_read(call, actor->set, value_get(options, "around"), &order.goal));
    return give_order(call, actor, order);
}

static Status patrol(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    Value route = V_EMPTY_LIST;
    EACH_ITEM (stop, arg(call, "stops")) {
        Point at;
        TRY(spot_read(call, actor->set, *stop, &at));
        value_push(call->arena, &route, value_copy(call->arena, V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)})));
    }
    TRY(actor_update_detail(call, actor, DETAIL_ROUTE, route, false));
    return give_order(call, actor,
                      (Order){.type = ORDER_PATROL,
                              .goal = {value_number(route.items[0], "x"), value_number(route.items[0], "y")},
                              .pause_ms = value_int(arg(call, "options"), "pause")});
}

static Status stop(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    return give_order(call, actor, (Order){0});
}

static Status move_to(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    Point at = {arg_number(call, "x"), arg_number(call, "y")};
    if (!grid_has_point(&actor->set->room->grid, at))
        return mistake(call, "Actor:move_to: that is beyond the edge of the room");
    return actor_put(call, actor, at);
}

static Status face(Call *call)
{
    Actor *actor;
    Point to;
    TRY(actor_argument(call, &actor));
    TRY(spot_read(call, actor->set, arg(call, "toward"), &to));
    Point at = actor_place(actor, steady_now_ms(call));
    Value facing = V_MAP({"facing", v_int(lround(atan2(to.y - at.y, to.x - at.x) * 180 / M_PI))});
    return actor_update_detail(call, actor, DETAIL_SHOWN,
                               value_merge(call->arena, actor_detail(call->arena, actor, DETAIL_SHOWN), facing, V_NULL),
                               true);
}

static const OrderType FOLLOW = ORDER_FOLLOW, FLEE = ORDER_FLEE;

// clang-format off
#define X_AND_Y {"x", SCHEMA_NUMBER, .min = -10000, .max = 10000}, {"y", SCHEMA_NUMBER, .min = -10000, .max = 10000}
#define OPTIONS(name, ...) {"options", SCHEMA_RECORD, .type_name = (name), .fields = FIELDS(__VA_ARGS__), DEFAULT_EMPTY}
// clang-format on

const Function ORDER_FUNCTIONS[] = {
    {"Actor:go_to", "Walks there, round what is solid. It then hears `on_arrived`, or `on_blocked` if there is no way.",
     go_to, PHASE_WRITE, FIELDS(SELF("Actor"), X_AND_Y)},
    {"Actor:follow",
     "Keeps near someone, and hears `on_arrived` each time that it catches up. It gives up with `on_blocked` if there "
     "is "
     "no way to them, or they leave.",
     keep_distance, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"target", SOMEONE},
            OPTIONS("FollowOptions", {"distance", SCHEMA_NUMBER, "How near it comes.", 0.1, 32, DEFAULT_INT(1)})),
     .data = FUNCTION_DATA(OrderType, &FOLLOW)},
    {"Actor:flee",
     "Keeps away from someone. It hears `on_arrived` when it is safe, and `on_blocked` when it is cornered.",
     keep_distance, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"target", SOMEONE},
            OPTIONS("FleeOptions", {"distance", SCHEMA_NUMBER, "How far is safe.", 0.1, 64, DEFAULT_INT(6)})),
     .data = FUNCTION_DATA(OrderType, &FLEE)},
    {"Actor:wander", "Strolls about until it is told otherwise.", wander, PHASE_WRITE,
     FIELDS(SELF("Actor"),
            OPTIONS("WanderOptions", {"radius", SCHEMA_NUMBER, NULL, 0.5, 64, DEFAULT_INT(4)},
                    {"around", SPOT, .doc = "By default where it is.", .optional = true},
                    {"pause", SCHEMA_DURATION, "About how long it stands between strolls.", DEFAULT_INT(2)}))},
    {"Actor:patrol", "Walks to each stop in turn, for ever, and hears `on_arrived` at each.", patrol, PHASE_WRITE,
     FIELDS(SELF("Actor"),
            {"stops", SCHEMA_LIST, .min = 2, .max = MAX_STOPS, .of = OF(SCHEMA_ANY, .type_name = "Point")},
            OPTIONS("PatrolOptions", {"pause", SCHEMA_DURATION, "At each stop.", DEFAULT_INT(0)}))},
    {"Actor:stop", "Ends its order where it stands.", stop, PHASE_WRITE, FIELDS(SELF("Actor"))},
    {"Actor:move_to", "Puts it there at once.", move_to, PHASE_WRITE, FIELDS(SELF("Actor"), X_AND_Y)},
    {"Actor:face", "Turns it that way, for as long as it stands still.", face, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"toward", SPOT})},
    {NULL},
};
