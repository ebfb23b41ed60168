#include "features/actors/health.h"

#include "features/actors/avatar_state.h"
#include "features/actors/edges.h"
#include "features/actors/effects.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "session/accounts.h"

static Status show_change(Call *call, const Room *room, Point at, const char *type, int64_t amount)
{
    Target on;
    TRY(target_read(call, arg(call, "self"), &on));
    return value_bool(arg(call, "options"), "quiet")
               ? OK
               : effect_send(call, room, type, at, on, V_MAP({"amount", v_int(amount)}));
}

static Status mortal_argument(Call *call, Actor **actor)
{
    TRY(actor_argument(call, actor));
    if (!(*actor)->state.max_health)
        return mistake(call, "%s has no health; give its kind some, or use Actor:set_health", (*actor)->kind);
    return OK;
}

static Status set_actor_health(Call *call, Actor *actor, int64_t health, int64_t max_health)
{
    ActorState state = actor->state;
    state.health = MIN(health, max_health);
    state.max_health = max_health;
    call->result = v_int(state.health);
    return actor_update(call, actor, state, true);
}

/* Its callback may heal it, remove it, or heal it and kill it again. */
static Status die(Call *call, Actor *actor)
{
    ActorState state = actor->state;
    Point at = actor_place(actor, steady_now_ms(call));
    state.leg = (Leg){.from = at, .to = at};
    state.order = (Order){0};
    state.order_number++;
    state.timer_ms = 0;
    TRY(actor_update(call, actor, state, true));
    TRY(actor_call(call, actor, ON_DIED, V_LIST(arg(call, "by"))));
    if (actor->state.died || (actor->state.health && !actor->state.removed))
        return OK;
    TRY(call_emit(call, "actor.died",
                  V_MAP({"actor", actor_object(call, actor)}, {"by", arg(call, "by")},
                        {"room", room_object(call->arena, actor->set->room)})));
    state = actor->state;
    state.removed |= !actor_kind(call->version, actor->kind)->remains;
    state.died = state.removed;
    return actor_update(call, actor, state, true);
}

static Status actor_hurt(Call *call)
{
    Actor *actor;
    TRY(mortal_argument(call, &actor));
    TRY(target_read(call, arg(call, "by"), &(Target){0}));
    int64_t amount = arg_int(call, "amount"), health = actor->state.health;
    if (health) {
        TRY(show_change(call, actor->set->room, actor_place(actor, steady_now_ms(call)), "hurt", amount));
        TRY(set_actor_health(call, actor, MAX(health - amount, 0), actor->state.max_health));
        TRY(actor->state.health ? actor_call(call, actor, ON_HURT, V_LIST(v_int(amount), arg(call, "by")))
                                : die(call, actor));
    }
    return call_return(call, v_int(actor->state.health));
}

static Status actor_heal(Call *call)
{
    Actor *actor;
    TRY(mortal_argument(call, &actor));
    int64_t amount = MIN(arg_int(call, "amount"), actor->state.max_health - actor->state.health);
    if (amount)
        TRY(show_change(call, actor->set->room, actor_place(actor, steady_now_ms(call)), "heal", amount));
    return set_actor_health(call, actor, actor->state.health + amount, actor->state.max_health);
}

static int64_t new_most(const Call *call, int64_t old_most)
{
    return value_has(call->args, "max") ? arg_int(call, "max") : old_most ? old_most : MAX(arg_int(call, "health"), 1);
}

static Status actor_set_health(Call *call)
{
    Actor *actor;
    TRY(actor_argument(call, &actor));
    return set_actor_health(call, actor, arg_int(call, "health"), new_most(call, actor->state.max_health));
}

Status avatar_set_health(Call *call, Avatar *avatar, int64_t health, int64_t max_health)
{
    bool was_down = avatar_is_down(avatar);
    UNDO_KEEP(call, avatar->visit);
    avatar->visit.health = MIN(health, max_health);
    avatar->visit.max_health = max_health;
    if (avatar_is_down(avatar) && !was_down)
        TRY(avatar_put(call, avatar, avatar_place(call->host, avatar)));
    return avatar_state_changed(call, avatar);
}

/* NULL if they have no health where they are. They may have left, or gone somewhere safe, at any moment. */
static Status mortal_avatar(Call *call, Avatar **avatar)
{
    TRY(avatar_argument(call, avatar));
    if (*avatar && !(*avatar)->visit.max_health)
        *avatar = NULL;
    return OK;
}

static Status player_hurt(Call *call)
{
    Avatar *avatar;
    TRY(mortal_avatar(call, &avatar));
    TRY(target_read(call, arg(call, "by"), &(Target){0}));
    if (!avatar || avatar_is_down(avatar))
        return call_return(call, avatar ? v_int(0) : V_NULL);
    int64_t amount = arg_int(call, "amount"), health = MAX(avatar->visit.health - amount, 0);
    TRY(show_change(call, avatar->room, avatar_place(call->host, avatar), "hurt", amount));
    TRY(avatar_set_health(call, avatar, health, avatar->visit.max_health));
    call->result = v_int(health);
    return player_emit(
        call, health ? "player.hurt" : "player.died", avatar->player,
        V_MAP({"room", room_object(call->arena, avatar->room)}, {"amount", v_int(amount)}, {"by", arg(call, "by")}));
}

static Status player_heal(Call *call)
{
    Avatar *avatar;
    TRY(mortal_avatar(call, &avatar));
    if (!avatar)
        return OK;
    int64_t amount = MIN(arg_int(call, "amount"), avatar->visit.max_health - avatar->visit.health);
    if (amount) {
        TRY(show_change(call, avatar->room, avatar_place(call->host, avatar), "heal", amount));
        TRY(avatar_set_health(call, avatar, avatar->visit.health + amount, avatar->visit.max_health));
    }
    return call_return(call, v_int(avatar->visit.health));
}

static Status player_set_health(Call *call)
{
    Avatar *avatar;
    TRY(avatar_argument(call, &avatar));
    if (!avatar)
        return OK;
    TRY(avatar_set_health(call, avatar, arg_int(call, "health"), new_most(call, avatar->visit.max_health)));
    return call_return(call, v_int(avatar->visit.health));
}

static Status player_health(Call *call)
{
    Avatar *avatar;
    TRY(mortal_avatar(call, &avatar));
    if (!avatar)
        return OK;
    return call_return(call,
                       V_MAP({"health", v_int(avatar->visit.health)}, {"max_health", v_int(avatar->visit.max_health)}));
}

static const Schema QUIET[] = {{"quiet", SCHEMA_BOOL, "No number floats up.", .optional = true}, {NULL}};

// clang-format off
#define AMOUNT {"amount", SCHEMA_INT, .max = ACTOR_MAX_HEALTH, .bounded = true}
#define BY {"by", SOMEONE, .doc = "Who struck.", .optional = true}
#define OPTIONS {"options", SCHEMA_RECORD, .fields = QUIET, .type_name = "HealthOptions", .optional = true}
#define HEALTH_AND_MAX                                                                                                 \
    {"health", SCHEMA_INT, .max = ACTOR_MAX_HEALTH, .bounded = true},                                                  \
    {"max", SCHEMA_INT, "By default it stays as it is.", 1, ACTOR_MAX_HEALTH, .optional = true}
// clang-format on

const Function HEALTH_FUNCTIONS[] = {
    {"Actor:hurt",
     "Takes health, runs its `on_hurt` or `on_died`, and gives what is left. One that has none left is not hurt again.",
     actor_hurt, PHASE_WRITE, FIELDS(SELF("Actor"), AMOUNT, BY, OPTIONS), "integer"},
    {"Actor:heal", "Gives health, up to its most, and returns what it has.", actor_heal, PHASE_WRITE,
     FIELDS(SELF("Actor"), AMOUNT, OPTIONS), "integer"},
    {"Actor:set_health", "Sets it, with no callback and nothing shown.", actor_set_health, PHASE_WRITE,
     FIELDS(SELF("Actor"), HEALTH_AND_MAX), "integer"},
    {"Player:hurt",
     "Takes health and gives what is left, or `nil` where they have none. At 0 they are down: they cannot walk or do a "
     "verb until they are healed.",
     player_hurt, PHASE_WRITE, FIELDS(SELF("Player"), AMOUNT, BY, OPTIONS), "integer?"},
    {"Player:heal", "Gives health, up to their most, and returns what they have.", player_heal, PHASE_WRITE,
     FIELDS(SELF("Player"), AMOUNT, OPTIONS), "integer?"},
    {"Player:set_health", "Sets it until they leave the room, whatever its kind.", player_set_health, PHASE_WRITE,
     FIELDS(SELF("Player"), HEALTH_AND_MAX), "integer?"},
    {"Player:health", "Theirs, or `nil` where they have none.", player_health, PHASE_READ, FIELDS(SELF("Player")),
     "Health?"},
    {NULL},
};
