#include "game/exchange/exchange.h"

#include "game/exchange/database.h"
#include "game/exchange/glimpses.h"
#include "game/exchange/snapshot.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "kernel/version/config.h"
#include "session/deferred.h"

enum { MAX_WATCHERS = 8, POLL_MS = 1000 };

typedef struct Exchange {
    const char *url, *server;
    Link *link; /* these three are NULL when it is embedded */
    Glimpses *glimpses;
    Trigger *poll;
    struct {
        Callback stirred;
        void *data;
    } watchers[MAX_WATCHERS];
    size_t watcher_count;
} Exchange;

/* A procedure on its way to a shared exchange. */
typedef struct Trip {
    Host *host;
    Procedure procedure;
    Value args;
    Handler then;
    void *data;
    bool urgent;
    const char *ticket, *player; /* for a reply */
    Arena arena;
} Trip;

static Exchange *exchange_of(const Host *host)
{
    return host_state(host, &EXCHANGE_SYSTEM);
}

bool exchange_is_shared(const Host *host)
{
    const char *url = exchange_of(host)->url;
    return url && *url;
}

const char *exchange_server(const Host *host)
{
    return exchange_of(host)->server;
}

const char *exchange_trouble(const Host *host)
{
    if (!exchange_is_shared(host))
        return NULL;
    const Link *link = exchange_of(host)->link;
    const Error *error = link ? link_status(link).error : &(const Error){.message = "not connected"};
    return error ? error->message : NULL;
}

void exchange_watch(Host *host, Callback stirred, void *data)
{
    Exchange *exchange = exchange_of(host);
    ASSERT(exchange->watcher_count < MAX_WATCHERS);
    exchange->watchers[exchange->watcher_count].stirred = stirred;
    exchange->watchers[exchange->watcher_count++].data = data;
}

static Status refuse_down(Call *call)
{
    return refuse(call, "exchange_down", "The other servers are out of reach. Try again later.");
}

static Status settle(Call *call)
{
    const Trip *trip = call->data;
    Call inner = *call;
    Status status = call->args.type == VALUE_NULL ? refuse_down(call) : call_attempt(&inner, trip->then);
    return deferred_settle(call, trip->ticket, status, inner.result);
}

static void free_trip(void *trip)
{
    arena_free(&((Trip *)trip)->arena);
    free(trip);
}

static void trip_ended(void *data, Status status, Value result)
{
    Trip *trip = data;
    Call call = {trip->host, .arena = &trip->arena, .player = trip->player};
    call.args = trip->ticket ? result : trip->args;
    call.data = trip->ticket ? data : &(Answer){status, result, trip->data};
    status = trip->host->stopping ? OK : call_transact(&call, trip->ticket ? settle : trip->then);
    if (status.error)
        fault_report(trip->host, "an answer from the exchange", status);
    free_trip(trip);
}

static void set_out(void *data, bool durable)
{
    Trip *trip = data;
    Link *link = exchange_of(trip->host)->link;
    if (durable && link)
        link_run(link, (Errand){trip->procedure, trip->args, trip->urgent, trip_ended, trip});
    else
        free_trip(trip);
}

static void hold_until_durable(void *trip)
{
    output_hold(((Trip *)trip)->host, set_out, trip);
}

static void send_on_commit(Call *call, Trip planned)
{
    Trip *trip = NEW(Trip);
    *trip = planned;
    trip->args = value_copy(&trip->arena, planned.args);
    trip->ticket = planned.ticket ? arena_text(&trip->arena, planned.ticket) : NULL;
    trip->player = planned.player ? arena_text(&trip->arena, planned.player) : NULL;
    tx_on_rollback(call->tx, free_trip, trip);
    tx_on_commit(call->tx, hold_until_durable, trip);
}

static Status run_embedded(Call *call, Procedure procedure, Value args, Value *result)
{
    Shared shared = shared_in_store(call->tx);
    Savepoint savepoint = tx_savepoint(call->tx);
    Status status = procedure(&shared, args, result);
    if (status.error)
        tx_rollback_to(call->tx, savepoint);
    return status;
}

static Status run(Call *call, Trip trip)
{
    if (exchange_is_shared(call->host)) {
        send_on_commit(call, trip);
        return OK;
    }
    Answer answer = {.data = trip.data};
    answer.status = run_embedded(call, trip.procedure, trip.args, &answer.result);
    Call inner = *call;
    inner.args = trip.args;
    inner.data = &answer;
    return trip.then(&inner);
}

Status exchange_run(Call *call, Procedure procedure, Value args, Handler then)
{
    return run(call, (Trip){call->host, procedure, args, then, .urgent = true});
}

Status exchange_run_in_turn(Call *call, Procedure procedure, Value args, Handler then, void *data)
{
    return run(call, (Trip){call->host, procedure, args, then, data});
}

Status exchange_reply(Call *call, Procedure procedure, Value args, Handler present)
{
    const char *ticket;
    if (!exchange_is_shared(call->host)) {
        TRY(run_embedded(call, procedure, args, &call->args));
        return present(call);
    }
    if (exchange_trouble(call->host))
        return refuse_down(call);
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    send_on_commit(call, (Trip){call->host, procedure, args, present, .ticket = ticket, .player = call->player});
    return OK;
}

Status exchange_glimpse(Call *call, Procedure procedure, Value args, Value *result)
{
    if (!exchange_is_shared(call->host))
        return run_embedded(call, procedure, args, result);
    Glimpses *glimpses = exchange_of(call->host)->glimpses;
    *result = glimpses ? glimpses_read(glimpses, call, procedure, args) : V_NULL;
    return OK;
}

static void poll_now(void *host)
{
    const Exchange *exchange = exchange_of(host);
    trigger_set(exchange->poll, POLL_MS);
    for (size_t i = 0; i < exchange->watcher_count; i++)
        exchange->watchers[i].stirred(exchange->watchers[i].data);
}

static void stirred(void *host)
{
    glimpses_doubt(exchange_of(host)->glimpses);
    poll_now(host);
}

static Status configure(Call *call)
{
    /* The message leaves the URL out, since it may hold a password. */
    if (!database_url_is_sound(arg_text(call, "url")))
        version_problem(call->version, "%s: url must be empty, or like \"postgresql://user@host/database\"",
                        config_where(call, "exchange", "url"));
    return OK;
}

static Status adopt(Call *call)
{
    Exchange *exchange = exchange_of(call->host);
    const char *url = value_text(version_config(call->version, "exchange"), "url");
    const char *server = value_text(version_config(call->version, "server"), "id");
    if (exchange->url) {
        if (!text_equal(url, exchange->url) || !text_equal(server, exchange->server))
            version_warn(call->version, "exchange.url and server.id take effect at the next restart");
        return OK;
    }
    exchange->url = arena_text(&call->host->arena, url);
    exchange->server = arena_text(&call->host->arena, server);
    return snapshot_remember(call->tx, url);
}

/* It waits for the first try, so that a second server with the same id never opens its doors. */
static Status prepare(Arena *arena, Host *host)
{
    Exchange *exchange = exchange_of(host);
    if (!exchange_is_shared(host))
        return OK;
    exchange->link = link_open(host->loop, exchange->url, exchange->server, stirred, host);
    exchange->glimpses = glimpses_new(host, exchange->link);
    exchange->poll = trigger_timer(host->loop, poll_now, host);
    while (status_is(link_status(exchange->link), "connecting"))
        loop_run_once(host->loop);
    Status status = link_status(exchange->link);
    return status_is(status, "id_in_use") ? status_copy(arena, status) : OK;
}

static void drain(Host *host)
{
    Exchange *exchange = exchange_of(host);
    link_close(exchange->link);
    glimpses_free(exchange->glimpses);
    trigger_free(exchange->poll);
    *exchange = (Exchange){exchange->url, exchange->server};
}

const System EXCHANGE_SYSTEM = {
    "exchange",
    .tables = TABLES(&SNAPSHOT_URLS, &SHARED_RESTORES),
    .config = OF(
        SCHEMA_RECORD,
        .fields = FIELDS(
            {"url", SCHEMA_TEXT,
             "A PostgreSQL URL, to share the market and the leaderboards with other servers; empty keeps them in this "
             "server's store. From the next restart.",
             .max = 2000, DEFAULT_TEXT("")})),
    .configure = configure,
    .adopt = adopt,
    .state_size = sizeof(Exchange),
    .prepare = prepare,
    .drain = drain,
};
