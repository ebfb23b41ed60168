#include "kernel/call.h"

#include "base/log.h"
#include "kernel/host.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"

typedef struct QueuedEvent {
    const char *name, *player;
    Value data;
    int depth;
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

void call_on_commit(Call *call, void (*hook)(Call *call), const void *data)
{
    CommitHook *commit = ARENA_NEW(call->arena, CommitHook);
    *commit = (CommitHook){*call, hook};
    commit->call.data = data;
    tx_on_commit(call->tx, run_commit_hook, commit);
}

static void log_line(Call *call)
{
    log_info("%s", (const char *)call->data);
}

void call_log(Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    call_on_commit(call, log_line, arena_vformat(call->arena, format, arguments));
    va_end(arguments);
}

static void undo_event(void *event)
{
    ((QueuedEvent *)event)->undone = true;
}

Status call_emit(Call *call, const char *name, Value data)
{
    const Definition *declared = version_find(call->version, "event", name);
    if (declared)
        MUST(schema_check_fields(call->arena, declared->args, name, &data));
    if (!version_find(call->version, "listener", name))
        return OK;
    Turn *turn = call->turn;
    /* Only scripts can loop, and what they queue must never crowd out the core's own events. */
    if (call->mod && call->depth >= EVENTS_MAX_DEPTH)
        return mistake(call, "events may cause events only %d levels deep", EVENTS_MAX_DEPTH);
    if (call->mod && ++mod_tally(call, call->mod)->events > EVENTS_MAX_PER_TURN)
        return mistake(call, "a mod may emit at most %d events in one transaction", EVENTS_MAX_PER_TURN);
    QueuedEvent *event = ARENA_NEW(call->arena, QueuedEvent);
    *event = (QueuedEvent){name, call->player, value_copy(call->arena, data), call->depth + 1};
    *turn->events_end = event;
    turn->events_end = &event->next;
    tx_on_rollback(call->tx, undo_event, event);
    return OK;
}

static Status run_listener(Call *call)
{
    const Definition *listener = call->definition;
    return listener->run ? listener->run(call) : script_call(call, listener->function, V_LIST(call->args), NULL);
}

static void deliver(const Call *call, const QueuedEvent *event)
{
    for (const Definition *listener = version_find(call->version, "listener", event->name); listener;
         listener = listener->next) {
        Call inner = {call->host,
                      call->version,
                      call->arena,
                      call->tx,
                      call->turn,
                      call->now_ms,
                      event->player,
                      event->data,
                      .definition = listener,
                      .depth = event->depth};
        Status status = call_attempt(&inner, run_listener);
        if (status.error && !status.error->refusal)
            fault_report(call->host, arena_format(call->arena, "a listener for %s", event->name), status);
    }
}

void call_deliver_events(Call *call)
{
    Turn *turn = call->turn;
    for (const QueuedEvent *event = turn->events; event; event = event->next)
        if (!event->undone)
            deliver(call, event);
    turn->events = NULL;
    turn->events_end = &turn->events;
}

Status call_transact(Call *call, Handler handler)
{
    Host *host = call->host;
    stopwatch_start(&host->stopwatch);
    Tx tx = tx_begin(host->store, call->arena);
    Turn turn = {++host->turns, .events_end = &turn.events};
    call->version = call->version ? call->version : host->version;
    call->tx = &tx;
    call->turn = &turn;
    call->now_ms = tx.now_ms = clock_now_ms(&host->clock);
    tx.ids = host->setup->ids;

    Status status = handler(call);
    if (status.error) {
        tx_abort(&tx);
    } else {
        call_deliver_events(call);
        tx_commit(&tx);
    }
    /* Mending may free the version that the payer is part of. */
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

void host_transact(Host *host, const char *what, Handler handler, const void *data)
{
    SCRATCH(arena);
    Status status = call_transact(&(Call){host, .arena = &arena, .data = data}, handler);
    if (status.error)
        fault_report(host, what, status);
}
