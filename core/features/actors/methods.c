#include "features/actors/methods.h"

#include "features/actors/edges.h"
#include "features/actors/props.h"
#include "features/actors/show.h"
#include "features/actors/spawning.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/actors/typed_fields.h"
#include "features/actors/verbs.h"

static Status exists(Call *call)
{
    Actor *actor;
    TRY(actor_lookup(call, arg(call, "self"), &actor));
    return call_return(call, v_bool(actor));
}

static Status position(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    Point at = actor_place(actor, steady_now_ms(call));
    return call_return(call, V_MAP({"x", v_number(at.x)}, {"y", v_number(at.y)}));
}

/* One that has been removed still knows its room, so that a mod can go on to drop its loot there. */
static Status room_of(Call *call)
{
    const char *id = value_text(arg(call, "self"), "room_id");
    Room *room;
    TRY(room_open(call, NULL, id, &room));
    call->result = room_object(call->arena, room);
    return OK;
}

static Status lua_remove(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    return actor_or_prop_remove(call, actor);
}

static Status get(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    return typed_fields_get(call, actor_kind(call->version, actor->kind)->fields,
                            actor_detail(call->arena, actor, DETAIL_FIELDS), arg_text(call, "field"), &call->result);
}

static Status set(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    const char *name = arg_text(call, "field");
    Value fields = actor_detail(call->arena, actor, DETAIL_FIELDS);
    TRY(typed_fields_set(call, actor_kind(call->version, actor->kind)->fields, &fields, name, arg(call, "value")));
    call_note_change(call, &ACTORS, actor_watch_key(call, actor));
    return actor_update_detail(call, actor, DETAIL_FIELDS, fields, verbs_need_field(call->version, actor->kind, name));
}

static Status change(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    TRY(show_check_names(call, ACTOR_CHANGE, arg(call, "names")));
    Value shown = value_merge(call->arena, actor_detail(call->arena, actor, DETAIL_SHOWN), arg(call, "changes"),
                              arg(call, "names"));
    double old_speed = actor->state.traits.speed;
    TRY(actor_update_detail(call, actor, DETAIL_SHOWN, shown, true));
    actor_reveal(call, actor->set, arg(call, "changes"));
    ActorState state = actor->state;
    int64_t now_ms = steady_now_ms(call);
    if (state.leg.to_ms > now_ms && state.traits.speed != old_speed) {
        double left_ms = (double)(state.leg.to_ms - now_ms) * old_speed / state.traits.speed;
        state.leg = (Leg){.from = actor_place(actor, now_ms),
                          .to = state.leg.to,
                          .from_ms = now_ms,
                          .to_ms = now_ms + llround(left_ms)};
        actor_change(call, actor, state, true);
    }
    return state.traits.solid ? avatars_unstick(call, actor->set->room) : OK;
}

/* Actor:cancel too, which has no `delay`. */
static Status after(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    if (!text_equal(arg_text(call, "what"), value_as_text(actor_detail(call->arena, actor, DETAIL_TIMER))))
        TRY(actor_update_detail(call, actor, DETAIL_TIMER, arg(call, "what"), false));
    ActorState state = actor->state;
    state.timer_ms = value_has(call->args, "delay") ? call->now_ms + arg_int(call, "delay") : 0;
    if (state.timer_ms && !actor_hears(actor, ON_TIMER))
        return mistake(call, "Actor:after: %s has no on_timer", actor->kind);
    return actor_update(call, actor, state, false);
}

const Function ACTOR_METHODS[] = {
    {"Actor:exists", "Whether it is still there. Other methods of one that is not refuse with `no_such_actor`.", exists,
     PHASE_READ, FIELDS(SELF("Actor")), "boolean"},
    {"Actor:position", "Where it is now. Walking does not update a screen.", position, PHASE_READ,
     FIELDS(SELF("Actor")), "Point"},
    {"Actor:room", "The room that it is in, or was in.", room_of, PHASE_READ, FIELDS(SELF("Actor")), "Room"},
    {"Actor:remove", "Takes it out of the room for good.", lua_remove, PHASE_WRITE, FIELDS(SELF("Actor"))},
    {"Actor:get", "The value of one of its fields.", get, PHASE_READ, FIELDS(SELF("Actor"), {"field", SCHEMA_NAME}),
     "any"},
    {"Actor:set", "Changes one of its fields.", set, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"field", SCHEMA_NAME}, {"value", SCHEMA_ANY, .optional = true})},
    {"Actor:change", "Makes it differ from its kind in these ways, and keeps any others.", change, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"changes", SCHEMA_RECORD, .fields = ACTOR_CHANGE, .type_name = "ActorChange"})},
    {"Actor:reset", "Makes it as its kind again in the ways that are named.", change, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"names", SCHEMA_LIST, .of = OF(SCHEMA_NAME)})},
    {"Actor:after",
     "Sets its one timer, in place of any other. When that is due and someone is in the room, it hears `on_timer`.",
     after, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"delay", SCHEMA_DURATION}, {"what", SCHEMA_NAME, "For the callback.", .optional = true})},
    {"Actor:cancel", "Stops its timer.", after, PHASE_WRITE, FIELDS(SELF("Actor"))},
    {NULL},
};
