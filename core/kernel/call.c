#include "kernel/call.h"

#include "base/log.h"
#include "kernel/host.h"
#include "kernel/lua/backlog.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/lua/draws.h"
#include "kernel/lua/faults.h"
#include "kernel/lua/interest.h"
#include "kernel/output.h"

typedef struct QueuedEvent {
    Emitted emitted;
    bool undone;
    struct QueuedEvent *next;
} QueuedEvent;

typedef struct CommitHook {
    Call call;
    void (*hook)(Call *call);
} CommitHook;

Status call_return(Call *call, Value result)
{
    call->result = value_copy(call->arena, result);
    return OK;
}

Status call_add(Call *call, const char *name, Value value)
{
    if (call->result.type != VALUE_MAP)
        call->result = V_EMPTY_MAP;
    value_set(call->arena, &call->result, name, value_copy(call->arena, value));
    return OK;
}

const char *call_instigator(const Call *call)
{
    return call->player ? call->player : call->turn->instigator;
}

const char *call_new_id(Call *call)
{
    return id_next(call->arena, call->tx->ids);
}

Status call_attempt(Call *call, Handler handler)
{
    Savepoint savepoint = tx_savepoint(call->tx);
    Status status = handler(call);
    if (status.error)
        tx_rollback_to(call->tx, savepoint);
    return status;
}

static void run_commit_hook(void *data)
{
    CommitHook *commit = data;
    commit->hook(&commit->call);
}

void call_on_commit(Call *call, void (*hook)(Call *call), CallData data)
{
    CommitHook *commit = ARENA_NEW(call->arena, CommitHook);
    *commit = (CommitHook){*call, hook};
    commit->call.data = data;
    tx_on_commit(call->tx, run_commit_hook, commit);
}

static void log_line(Call *call)
{
    log_info("%s", call_data(call, char));
}

void call_log(Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    call_on_commit(call, log_line, CALL_DATA(char, arena_vformat(call->arena, format, arguments)));
    va_end(arguments);
}

static void undo_event(void *event)
{
    ((QueuedEvent *)event)->undone = true;
}

Status call_emit(Call *call, const char *name, Value data)
{
    const Definition *declared = version_find(call->version, "event", name);
    Status fits = declared ? schema_check_fields(call->arena, declared->args, name, &data) : OK;
    if (fits.error && declared->mod)
        return mistake(call, "the event %s: %s", name, fits.error->message);
    MUST(fits);
    if (!version_find(call->version, "listener", name))
        return OK;
    Turn *turn = call->turn;
    /* Only scripts can loop, and what they queue must never crowd out the core's own events. */
    if (call->mod && call->depth >= EVENTS_MAX_DEPTH)
        return mistake(call, "events may cause events only %d levels deep", EVENTS_MAX_DEPTH);
    if (call->mod && ++mod_tally(call, call->mod)->events > EVENTS_MAX_PER_TURN)
        return mistake(call, "a mod may emit at most %d events in one transaction", EVENTS_MAX_PER_TURN);
    QueuedEvent *event = ARENA_NEW(call->arena, QueuedEvent);
    event->emitted = (Emitted){
        .name = name, .player = call->player, .data = value_copy(call->arena, data), .depth = call->depth + 1};
    *turn->events_end = event;
    turn->events_end = &event->next;
    tx_on_rollback(call->tx, undo_event, event);
    return OK;
}

static Status run_listener(Call *call)
{
    const Definition *listener = call->definition;
    if (listener->run)
        return listener->run(call);
    Status status =
        script_call(call, listener->function, V_LIST(interest_view(call->arena, listener->data, call->args)), NULL);
    if (status.error && status.error->refusal)
        fault_warn(
            call->host, listener->function->where,
            arena_format(call->arena,
                         "this listener for %s refused with %s (%s). That undid its own work alone, and no player "
                         "was told. To forbid something, use gm.before",
                         listener->name, status.error->code, status.error->message));
    return status;
}

static void attempt_listener(const Call *call, const Definition *listener, const Emitted *event, Handler handler)
{
    Call inner = {.host = call->host,
                  .version = call->version,
                  .arena = call->arena,
                  .tx = call->tx,
                  .turn = call->turn,
                  .now_ms = call->now_ms,
                  .player = event->player,
                  .args = event->data,
                  .definition = listener,
                  .depth = event->depth};
    Status status = call_attempt(&inner, handler);
    if (status.error && !status.error->refusal)
        fault_report(call->host, arena_format(call->arena, "a listener for %s", event->name), status);
}

void call_deliver_to_mod(const Call *call, const Mod *mod, const Emitted *event)
{
    /* The server's own timers emit events about players too, as when an egg hatches. */
    const char *instigator = call->turn->instigator, *subject = value_text(value_get(event->data, "player"), "id");
    if (!instigator && subject && text_is_name(subject))
        call->turn->instigator = subject;
    for (const Definition *listener = version_find(call->version, "listener", event->name); listener;
         listener = listener->next)
        if (listener->mod == mod && interest_matches(listener->data, event->data))
            attempt_listener(call, listener, event, run_listener);
    call->turn->instigator = instigator;
}

/* Gives the event to all the listeners of one mod, or else to its backlog. The server's own start and stop would mean
 * nothing later. */
static Status offer_to_mod(Call *call)
{
    Mod *mod = call->definition->mod;
    Emitted event = {.name = call->definition->name, .player = call->player, .data = call->args, .depth = call->depth};
    bool urgent = text_equal(event.name, "server.loaded") || text_equal(event.name, "server.stopping");
    int64_t waiting;
    TRY(backlog_count(call, mod, &waiting));
    bool unable = vm_is_stopped(mod->vm) || mod_tally(call, mod)->ms > call->version->limits.call_budget_ms;
    if (!urgent && (waiting || unable || !budget_admit(call, mod)))
        return backlog_add(call, mod, &event);
    call_deliver_to_mod(call, mod, &event);
    return OK;
}

/* Among those that want the event. */
static bool is_first_of_its_mod(const Definition *first, const Definition *listener, const Emitted *event)
{
    while (first && (first->mod != listener->mod || !interest_matches(first->data, event->data)))
        first = first->next;
    return first == listener;
}

static void deliver(const Call *call, const Emitted *event)
{
    const Definition *first = version_find(call->version, "listener", event->name);
    for (const Definition *listener = first; listener; listener = listener->next) {
        if (!listener->mod)
            attempt_listener(call, listener, event, run_listener);
        else if (is_first_of_its_mod(first, listener, event))
            attempt_listener(call, listener, event, offer_to_mod);
    }
}

void call_deliver_events(Call *call)
{
    Turn *turn = call->turn;
    for (const QueuedEvent *event = turn->events; event; event = event->next)
        if (!event->undone)
            deliver(call, &event->emitted);
    turn->events = NULL;
    turn->events_end = &turn->events;
}

/* A transaction that fails leaves nothing behind but the draws that it has undone. */
static Status run_and_commit(Call *call, Handler handler)
{
    Status status = call_attempt(call, handler);
    if (!status.error)
        call_deliver_events(call);
    Status held = draws_hold_undone(call);
    if (held.error)
        tx_abort(call->tx);
    else
        tx_commit(call->tx);
    return status.error ? status : held;
}

Status call_transact(Call *call, Handler handler)
{
    Host *host = call->host;
    stopwatch_start(&host->stopwatch);
    Tx tx = tx_begin(host->store, call->arena);
    Turn turn = {.number = ++host->turns, .events_end = &turn.events};
    call->version = call->version ? call->version : host->version;
    call->tx = &tx;
    call->turn = &turn;
    call->now_ms = tx.now_ms = clock_now_ms(&host->clock);
    tx.ids = host->setup->ids;

    Status status = run_and_commit(call, handler);
    /* A rebuild may free the version that the payer is part of. */
    const char *payer = turn.payer ? arena_text(call->arena, turn.payer->name) : NULL;
    if (host->version && host->version->spoiled)
        EACH_SYSTEM (system, host->setup->systems)
            if (system->mend)
                system->mend(host);
    budget_charge(host, payer, call->player, stopwatch_read_ms(&host->stopwatch));
    call->version = NULL;
    call->tx = NULL;
    call->turn = NULL;
    output_wake(host);
    return status;
}

void host_transact(Host *host, const char *what, Handler handler, CallData data)
{
    SCRATCH(arena);
    Status status = call_transact(&(Call){host, .arena = &arena, .data = data}, handler);
    if (status.error)
        fault_report(host, what, status);
}
