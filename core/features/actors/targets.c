#include "features/actors/targets.h"

#include "features/actors/storage.h"
#include "session/accounts.h"

/* Far enough for any map, and small enough that nothing made from it overflows. */
static const double MAX_COORDINATE = 10000;

int64_t steady_now_ms(const Call *call)
{
    return clock_steady_ms(&call->host->clock);
}

Value actor_object(Call *call, const Actor *actor)
{
    const ActorState *state = &actor->state;
    Point at = actor_place(actor, steady_now_ms(call));
    return value_object(call->arena, "Actor",
                        V_MAP({"id", v_text(actor->id)}, {"kind", v_text(actor->kind)},
                              {"room_id", v_text(actor->set->room->id)}, {"x", v_number(at.x)}, {"y", v_number(at.y)},
                              {"health", state->max_health ? v_int(state->health) : V_NULL},
                              {"max_health", state->max_health ? v_int(state->max_health) : V_NULL}));
}

Status actor_lookup(Call *call, Value object, Actor **actor)
{
    const char *id = value_text(object, "id"), *room_id = value_text(object, "room_id");
    *actor = NULL;
    if (!id || !room_id || !text_is_name(id) || !text_is_name(room_id))
        return mistake(call, "this actor has been altered; get it again from its room");
    Room *room = room_in_memory(call->host, room_id);
    Status opened = room ? OK : room_open(call, NULL, room_id, &room);
    if (opened.error)
        return status_is(opened, "no_such_room") ? OK : opened;
    ActorSet *set;
    TRY(actor_set_load(call, room, &set));
    *actor = actor_find(set, id);
    if (*actor && call->tx->observe)
        tx_note_read(call->tx, &ACTORS, actor_watch_key(call, *actor));
    return OK;
}

Status actor_argument(Call *call, Actor **actor)
{
    TRY(actor_lookup(call, arg(call, "self"), actor));
    return *actor ? OK : refuse(call, "no_such_actor", "That is not there any more.");
}

Status actor_set_argument(Call *call, ActorSet **set)
{
    Room *room;
    TRY(room_argument(call, &room));
    const char *kind = arg_text(call, "kind");
    if (call->tx->observe)
        tx_note_read(call->tx, &ACTORS,
                     kind ? KEY(call->tx, "%s/%s/", room->id, kind) : KEY(call->tx, "%s/", room->id));
    return actor_set_load(call, room, set);
}

Status target_read(Call *call, Value given, Target *target)
{
    *target = (Target){.is_player = value_is(given, "Player")};
    if (given.type == VALUE_NULL)
        return OK;
    Value id = value_get(given, "id");
    if ((!target->is_player && !value_is(given, "Actor")) || id.type != VALUE_TEXT || id.count >= ID_SIZE)
        return mistake(call, "expected an Actor or a Player, not %s", value_describe(call->arena, given));
    TEXT_STORE(target->id, id.text);
    return OK;
}

Status target_object(Call *call, const ActorSet *set, Target target, Value *object)
{
    *object = V_NULL;
    if (target.is_player)
        return player_object(call, arena_text(call->arena, target.id), object);
    const Actor *actor = actor_find(set, target.id);
    if (actor)
        *object = actor_object(call, actor);
    return OK;
}

bool target_place(const ActorSet *set, const Target *target, int64_t at_ms, Point *at)
{
    const Avatar *avatar = target->is_player ? avatar_of(set->host, target->id) : NULL;
    const Actor *actor = target->is_player ? NULL : actor_find(set, target->id);
    if (avatar && avatar->room == set->room)
        *at = course_place(&avatar->course, at_ms);
    else if (actor)
        *at = actor_place(actor, at_ms);
    else
        return false;
    return true;
}

static bool is_coordinate(Value value)
{
    return (value.type == VALUE_INT || value.type == VALUE_REAL) && fabs(value_as_number(value)) <= MAX_COORDINATE;
}

Status spot_read(Call *call, const ActorSet *set, Value given, Point *at)
{
    Target target = {0};
    if (value_is(given, "Player") || value_is(given, "Actor"))
        TRY(target_read(call, given, &target));
    if (*target.id && target_place(set, &target, steady_now_ms(call), at))
        return OK;
    if (target.is_player)
        return refuse(call, "not_in_room", "You are not in the right place for that.");
    if (!is_coordinate(value_get(given, "x")) || !is_coordinate(value_get(given, "y")))
        return mistake(call, "expected an Actor, a Player or a table with x and y, not %s",
                       value_describe(call->arena, given));
    *at = (Point){value_number(given, "x"), value_number(given, "y")};
    return OK;
}
