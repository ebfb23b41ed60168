#include "session/deferred.h"

#include "session/keys.h"

enum { CHECK_EVERY_MS = 250, MAX_WAITERS_PER_TICKET = 8 };

static const Table TICKETS = {"ticket", 1}; /* ticket → {op, player, key, lasting} */

typedef struct Waiter {
    Arena arena;
    Request request;
    const char *player; /* the session may have gone, so it is found again by these */
    uint64_t session_number;
    int64_t pending_at_ms;
    bool told_pending;
    struct Waiter *next;
} Waiter;

typedef struct Deferrals {
    Map waiters; /* ticket → Waiter */
    Trigger *check;
    bool recovered;
} Deferrals;

static Deferrals *deferrals_of(const Host *host)
{
    return host_state(host, &DEFERRED_SYSTEM);
}

Status deferred_begin(Call *call, TicketLife life, const char **ticket)
{
    Request *request = call->turn->request;
    ASSERT(request && !request->ticket);
    *ticket = request->ticket = call_new_id(call);
    return tx_put(call->tx, &TICKETS, *ticket,
                  V_MAP({"op", v_text(request->op)}, {"player", v_text(call->player)}, {"key", v_text(request->key)},
                        {"lasting", v_bool(life == TICKET_SURVIVES_RESTART)}));
}

static bool reply(Host *host, Waiter *waiter, Value outcome)
{
    Session *session = session_of(host, waiter->player);
    if (waiter->told_pending || (waiter->player && (!session || session->number != waiter->session_number)))
        return false;
    waiter->request.session = session;
    request_reply(host, &waiter->request, outcome);
    return true;
}

static void tell_pending(Host *host, Waiter *waiter)
{
    Value error =
        V_MAP({"code", v_text("pending")}, {"message", v_text("This is taking a while. The outcome will follow.")});
    reply(host, waiter, V_MAP({"ok", v_bool(false)}, {"error", error}));
    waiter->told_pending = true;
}

static void check_waiters(void *data)
{
    Host *host = data;
    Deferrals *deferrals = deferrals_of(host);
    MAP_EACH (entry, &deferrals->waiters) {
        for (Waiter *waiter = entry->value; waiter; waiter = waiter->next) {
            if (!waiter->player || waiter->told_pending)
                continue;
            if (clock_steady_ms(&host->clock) >= waiter->pending_at_ms)
                tell_pending(host, waiter);
            else
                trigger_soon(deferrals->check, CHECK_EVERY_MS);
        }
    }
}

static void free_waiters(void *first)
{
    for (Waiter *waiter = first, *next; waiter; waiter = next) {
        next = waiter->next;
        arena_free(&waiter->arena);
        free(waiter);
    }
}

static void add_waiter(Call *call)
{
    const Request *request = call_data(call, Request);
    Deferrals *deferrals = deferrals_of(call->host);
    Waiter *waiter = NEW(Waiter), *first = map_get(&deferrals->waiters, request->ticket);
    waiter->request = (Request){.console = request->console, .id = value_copy(&waiter->arena, request->id)};
    waiter->player = call->player ? arena_text(&waiter->arena, call->player) : NULL;
    waiter->session_number = request->session ? request->session->number : 0;
    waiter->pending_at_ms = clock_steady_ms(&call->host->clock) + DEFERRED_PENDING_AFTER_MS;
    int count = 0;
    for (const Waiter *other = first; other; other = other->next)
        count++;
    if (count >= MAX_WAITERS_PER_TICKET) {
        tell_pending(call->host, waiter);
        free_waiters(waiter);
        return;
    }
    waiter->next = first;
    map_put(&deferrals->waiters, request->ticket, waiter);
    trigger_soon(deferrals->check, CHECK_EVERY_MS);
}

void deferred_await(Call *call, const Request *request)
{
    call_on_commit(call, add_waiter, CALL_DATA(Request, request));
}

/* `call->args` is the ticket's row, and `call->result` its outcome. */
static void answer_waiters(Call *call)
{
    Waiter *first = map_remove(&deferrals_of(call->host)->waiters, call_data(call, char));
    bool needs_event = !first;
    Value id = first ? first->request.id : V_NULL;
    for (Waiter *waiter = first; waiter; waiter = waiter->next)
        needs_event |= !reply(call->host, waiter, call->result);
    Session *session = session_of(call->host, arg_text(call, "player"));
    if (needs_event && session) {
        Value event = V_MAP({"id", id}, {"key", arg(call, "key")});
        value_add_all(call->arena, &event, call->result);
        session_send_event(session, "outcome", event);
    }
    free_waiters(first);
}

Status deferred_settle(Call *call, const char *ticket, Status status, Value result)
{
    Call settled = *call;
    TRY(tx_get(call->tx, &TICKETS, ticket, &settled.args));
    if (settled.args.type == VALUE_NULL)
        return OK;
    const char *player = arg_text(&settled, "player"), *key = arg_text(&settled, "key");
    settled.result = outcome_of(call, player, arg_text(&settled, "op"), status, value_copy(call->arena, result));
    if (key)
        TRY(key_settle(call, player, key, settled.result));
    call_on_commit(&settled, answer_waiters, CALL_DATA(char, arena_text(call->arena, ticket)));
    return tx_delete(call->tx, &TICKETS, ticket);
}

static void note_recovered(Call *call)
{
    deferrals_of(call->host)->recovered = true;
}

static Status settle_interrupted(Call *call)
{
    if (deferrals_of(call->host)->recovered)
        return OK;
    call_on_commit(call, note_recovered, NO_CALL_DATA);
    Scan scan = {&TICKETS};
    while (scan_next(call->tx, &scan))
        if (!value_bool(scan.value, "lasting"))
            TRY(deferred_settle(call, scan.key,
                                refuse(call, "interrupted", "The server restarted before this was done."), V_NULL));
    return scan.status;
}

static void start(Host *host)
{
    deferrals_of(host)->check = trigger_timer(host->loop, check_waiters, host);
}

static void stop(Host *host)
{
    map_free(&deferrals_of(host)->waiters, free_waiters);
    trigger_free(deferrals_of(host)->check);
}

const System DEFERRED_SYSTEM = {
    "deferred",
    .tables = TABLES(&TICKETS),
    .adopt = settle_interrupted,
    .state_size = sizeof(Deferrals),
    .start = start,
    .stop = stop,
};
