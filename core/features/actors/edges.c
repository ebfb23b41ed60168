#include "features/actors/edges.h"

#include "features/actors/senses.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/actors/viewers.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/notices.h"

enum { SLICE_MS = 5, RETRY_TIMER_MS = 1000 };

typedef struct Running {
    ActorSet *set;
    const Edge *edge;
    Actor *actor;
    Mod *mod; /* whose share of time it takes, if anyone's */
    Value more;
} Running;

bool edge_queue(ActorSet *set, const Actor *actor, Edge edge)
{
    if (edge.type == EDGE_CALLBACK && !actor_hears(actor, edge.callback))
        return false;
    if (set->edge_count >= ROOM_MAX_EDGES) {
        fault_warn(set->host, set->room->kind_name,
                   "more happens to the actors in this room than their mod has time for, so some of it is not heard");
        return false;
    }
    if (actor) {
        TEXT_STORE(edge.actor, actor->id);
        edge.order_number = actor->state.order_number;
    }
    edge.queued_turn = set->host->turns;
    Edge *queued = memory_copy(&edge, sizeof edge);
    STAILQ_INSERT_TAIL(&set->edges, queued, link);
    set->edge_count++;
    return true;
}

void edges_free(ActorSet *set)
{
    for (Edge *edge; (edge = STAILQ_FIRST(&set->edges)); free(edge))
        STAILQ_REMOVE_HEAD(&set->edges, link);
}

Status actor_call(Call *call, const Actor *actor, ActorCallback callback, Value more)
{
    const ActorKind *kind = actor_kind(call->version, actor->kind);
    if (!kind || !kind->callbacks[callback])
        return OK;
    if (call->depth >= EVENTS_MAX_DEPTH)
        return mistake(call, "actors' callbacks may set each other off only %d levels deep", EVENTS_MAX_DEPTH);
    Value args = V_EMPTY_LIST;
    value_push(call->arena, &args, actor_object(call, actor));
    EACH_ITEM (item, more)
        value_push(call->arena, &args, *item);
    Call inner = *call;
    inner.depth++;
    return script_call(&inner, kind->callbacks[callback], args, NULL);
}

Status actor_remove(Call *call, Actor *actor)
{
    ActorState state = actor->state;
    state.removed = true;
    return actor_update(call, actor, state, true);
}

static Status run_callback(Call *call)
{
    const Running *running = call_data(call, Running);
    return actor_call(call, running->actor, running->edge->callback, running->more);
}

static Value zone_of(const Running *running)
{
    const Room *room = running->set->room;
    return v_text(room->kind->zone_name(room, running->edge->zone));
}

static Status gather_arguments(Call *call, Running *running)
{
    const Edge *edge = running->edge;
    Value other = V_NULL, by = V_NULL;
    if (*edge->other.id)
        TRY(target_object(call, running->set, edge->other, &other));
    if (edge->callback == ON_HIT && *running->actor->state.order.target.id)
        TRY(target_object(call, running->set, running->actor->state.order.target, &by));
    if (edge->callback == ON_ZONE_ENTERED || edge->callback == ON_ZONE_LEFT)
        other = zone_of(running);
    if (edge->callback == ON_TIMER)
        other = actor_detail(call->arena, running->actor, DETAIL_TIMER);
    running->more = value_copy(call->arena, V_LIST(other, by));
    return OK;
}

/* One step can find a player in a trap, and then at the prize beyond it. If hearing of the first has put them somewhere
 * else, or down, they never got to the second. Only a leap that was made while this queue was being run counts, so that
 * a player cannot cancel a trap with a command of their own. */
static bool was_stopped_short(const Running *running, const Avatar *avatar)
{
    return avatar->leap > running->set->hearing_turn && avatar->leap > running->edge->queued_turn;
}

static bool still_meets(const Call *call, const Running *running)
{
    const Avatar *avatar = avatar_of(call->host, running->edge->other.id);
    if (avatar_is_down(avatar))
        return false;
    return running->edge->callback == ON_NEAR || !was_stopped_short(running, avatar) ||
           senses_touching(running->actor, avatar, steady_now_ms(call));
}

/* An earlier edge may have overtaken it. */
static bool still_holds(const Call *call, const Running *running)
{
    const Edge *edge = running->edge;
    const ActorState *state = &running->actor->state;
    Point at;
    if (*edge->other.id && !target_place(running->set, &edge->other, 0, &at))
        return false;
    if (edge->callback == ON_NEAR || edge->callback == ON_TOUCH)
        return still_meets(call, running);
    if (edge->callback == ON_TIMER)
        return state->timer_ms && state->timer_ms <= call->now_ms;
    return (edge->callback != ON_ARRIVED && edge->callback != ON_BLOCKED) || edge->order_number == state->order_number;
}

static Status set_timer(Call *call, Actor *actor, int64_t due_ms)
{
    ActorState state = actor->state;
    state.timer_ms = due_ms;
    return actor_update(call, actor, state, false);
}

/* A timer whose callback has a bug comes round again, so that its actor wakes up once that is mended. */
static Status take_failure(Call *call, const Running *running, Status status)
{
    const Edge *edge = running->edge;
    if (status.error->refusal && edge->other.is_player) {
        Value told = translate_error(call->arena, call->version, call_locale(call), status, false);
        return notice_send(call, edge->other.id, "bad", value_get(told, "message"));
    }
    const char *what =
        arena_format(call->arena, "%s of %s", ACTOR_CALLBACK_NAMES[edge->callback], running->actor->kind);
    if (!status.error->refusal) {
        fault_report(call->host, what, status);
        return edge->callback == ON_TIMER ? set_timer(call, running->actor, call->now_ms + RETRY_TIMER_MS) : OK;
    }
    fault_warn(call->host, what,
               arena_format(call->arena, "this was undone, since it was refused with %s", status.error->code));
    return OK;
}

static Status tell_actor(Call *call)
{
    Running *running = call_data(call, Running);
    const Edge *edge = running->edge;
    Actor *actor = running->actor;
    const ActorKind *kind = actor_kind(call->version, actor->kind);
    call->turn->payer = kind->mod;
    call->definition = kind->definition;
    if (edge->type != EDGE_EXPIRED && still_holds(call, running)) {
        TRY(gather_arguments(call, running));
        /* Stored with whatever the callback gives, so that a restart cannot make it happen again. */
        TRY(edge->callback == ON_TIMER ? set_timer(call, actor, 0) : actor->unsaved ? actor_store(call, actor) : OK);
        Status status = call_attempt(call, run_callback);
        if (status.error)
            TRY(take_failure(call, running, status));
    }
    bool ends =
        edge->type == EDGE_EXPIRED || (edge->type == EDGE_LANDED && edge->order_number == actor->state.order_number);
    return ends && !actor->state.removed ? actor_remove(call, actor) : OK;
}

/* Mods hear of a player's leaving a zone only if they heard of their entering it. */
static Status tell_of_zone(Call *call)
{
    const Running *running = call_data(call, Running);
    Avatar *avatar = avatar_of(call->host, call->player);
    const Room *room = running->set->room;
    if (!avatar || avatar->room != room)
        return OK;
    uint64_t *heard = &viewer_of(avatar)->heard_zones, bit = UINT64_C(1) << running->edge->zone;
    bool enters = running->edge->callback == ON_ZONE_ENTERED;
    if (enters == ((*heard & bit) != 0))
        return OK;
    if (enters && was_stopped_short(running, avatar) &&
        !(room->kind->zones_at(room, avatar_place(call->host, avatar)) & bit)) {
        viewer_of(avatar)->zones &= ~bit;
        return OK;
    }
    *heard ^= bit;
    call->turn->payer = running->mod;
    return player_emit(call, enters ? "zone.entered" : "zone.left", call->player,
                       V_MAP({"room", room_object(call->arena, room)}, {"zone", zone_of(running)}));
}

static Running prepare(ActorSet *set, const Edge *edge)
{
    const Version *version = set->host->version;
    Running running = {.set = set, .edge = edge, .actor = actor_find(set, edge->actor)};
    if (running.actor)
        running.mod = actor_kind(version, running.actor->kind)->mod;
    else if (edge->type == EDGE_ZONE)
        running.mod = set->room->kind->zones_mod(version, set->room);
    return running;
}

static void run_edge(Running running)
{
    ActorSet *set = running.set;
    Host *host = set->host;
    const Edge *edge = running.edge;
    Actor *any = map_get(&set->by_id, edge->actor);
    if (any && edge->callback == ON_TIMER)
        any->timer_queued = false;
    if (edge->type != EDGE_ZONE && !running.actor)
        return;
    SCRATCH(arena);
    Call call = {.host = host,
                 .arena = &arena,
                 .player = edge->other.is_player ? edge->other.id : NULL,
                 .data = CALL_DATA(Running, &running)};
    Status status = call_transact(&call, running.actor ? tell_actor : tell_of_zone);
    if (status.error)
        fault_report(host, "telling a mod of its actors", status);
}

/* Once one of a mod's edges has had to wait, so do the rest, so that it hears them in order. */
void edges_run(ActorSet *set)
{
    Host *host = set->host;
    if (!set->edge_count)
        return;
    int64_t until_ms = host->clock.frozen ? INT64_MAX : monotonic_ms() + SLICE_MS;
    struct EdgeQueue waiting = STAILQ_HEAD_INITIALIZER(waiting);
    Map behind = {0};
    set->hearing_turn = set->hearing_turn ? set->hearing_turn : host->turns;
    for (Edge *edge; (edge = STAILQ_FIRST(&set->edges)) && !set->room->deleted && !output_is_behind(host);) {
        STAILQ_REMOVE_HEAD(&set->edges, link);
        Running running = prepare(set, edge);
        if (running.mod && (map_get(&behind, running.mod->name) || !budget_mod_may_run(host, running.mod))) {
            map_put(&behind, running.mod->name, edge);
            STAILQ_INSERT_TAIL(&waiting, edge, link);
            continue;
        }
        run_edge(running);
        free(edge);
        set->edge_count--;
        if (monotonic_ms() > until_ms)
            break;
    }
    STAILQ_CONCAT(&waiting, &set->edges);
    STAILQ_CONCAT(&set->edges, &waiting);
    map_free(&behind, NULL);
    if (!set->edge_count)
        set->hearing_turn = 0;
}
