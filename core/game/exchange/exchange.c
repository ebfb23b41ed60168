#include "game/exchange/exchange.h"

#include "game/exchange/database.h"
#include "game/exchange/examine.h"
#include "game/exchange/read_cache.h"
#include "game/exchange/snapshot.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "kernel/version/config.h"
#include "session/deferred.h"

enum { MAX_WATCHERS = 8, POLL_MS = 1000 };

typedef struct Exchange {
    const char *url, *server;
    Link *link; /* these three are NULL when it is embedded */
    ReadCache *cache;
    Trigger *poll;
    struct {
        Callback changed;
        void *data;
    } watchers[MAX_WATCHERS];
    size_t watcher_count;
} Exchange;

/* A procedure on its way to a shared exchange. */
typedef struct PendingRun {
    Host *host;
    ExchangeRequest request;
    const char *ticket, *player; /* for a reply */
    Arena arena;
} PendingRun;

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

int64_t exchange_clock_lead_ms(const Call *call)
{
    const Link *link = exchange_of(call->host)->link;
    int64_t theirs = link ? link_now_ms(link) : 0, lead = theirs ? theirs - call->now_ms : 0;
    return (lead + (lead < 0 ? -MINUTE_MS : MINUTE_MS) / 2) / MINUTE_MS * MINUTE_MS;
}

void exchange_watch(Host *host, Callback changed, void *data)
{
    Exchange *exchange = exchange_of(host);
    ASSERT(exchange->watcher_count < MAX_WATCHERS);
    exchange->watchers[exchange->watcher_count].changed = changed;
    exchange->watchers[exchange->watcher_count++].data = data;
}

static Status refuse_down(Call *call)
{
    return refuse(call, "exchange_down", "The other servers are out of reach. Try again later.");
}

static Status settle(Call *call)
{
    const PendingRun *run = call_data(call, PendingRun);
    Call inner = *call;
    Status status = call->args.type == VALUE_NULL ? refuse_down(call) : call_attempt(&inner, run->request.then);
    return deferred_settle(call, run->ticket, status, inner.result);
}

static void free_run(void *run)
{
    arena_free(&((PendingRun *)run)->arena);
    free(run);
}

static void run_ended(void *data, Status status, Value result)
{
    PendingRun *run = data;
    Call call = {run->host, .arena = &run->arena, .player = run->player};
    Answer answer = {.status = status, .result = result, .data = run->request.data};
    call.args = run->ticket ? result : run->request.args;
    call.data = run->ticket ? CALL_DATA(PendingRun, run) : CALL_DATA(Answer, &answer);
    status = run->host->stopping ? OK : call_transact(&call, run->ticket ? settle : run->request.then);
    if (status.error)
        fault_report(run->host, "an answer from the exchange", status);
    free_run(run);
}

static void send_when_durable(void *data, bool durable)
{
    PendingRun *run = data;
    Link *link = exchange_of(run->host)->link;
    if (durable && link)
        link_run(link, (LinkRequest){.procedure = run->request.procedure,
                                     .args = run->request.args,
                                     .urgent = run->request.urgent,
                                     .done = run_ended,
                                     .data = run});
    else
        free_run(run);
}

static void hold_until_durable(void *run)
{
    output_hold(((PendingRun *)run)->host, send_when_durable, run);
}

static void send_on_commit(Call *call, PendingRun planned)
{
    PendingRun *run = NEW(PendingRun);
    *run = planned;
    run->request.args = value_copy(&run->arena, planned.request.args);
    run->ticket = planned.ticket ? arena_text(&run->arena, planned.ticket) : NULL;
    run->player = planned.player ? arena_text(&run->arena, planned.player) : NULL;
    tx_on_rollback(call->tx, free_run, run);
    tx_on_commit(call->tx, hold_until_durable, run);
}

static Status run_embedded(Call *call, Procedure procedure, Value args, Value *result)
{
    Shared shared = shared_in_store(call->tx);
    shared.now_ms = call->now_ms;
    Savepoint savepoint = tx_savepoint(call->tx);
    Status status = procedure(&shared, args, result);
    if (status.error)
        tx_rollback_to(call->tx, savepoint);
    return status;
}

Status exchange_run(Call *call, ExchangeRequest request)
{
    if (exchange_is_shared(call->host)) {
        send_on_commit(call, (PendingRun){.host = call->host, .request = request});
        return OK;
    }
    Answer answer = {.data = request.data};
    answer.status = run_embedded(call, request.procedure, request.args, &answer.result);
    Call inner = *call;
    inner.args = request.args;
    inner.data = CALL_DATA(Answer, &answer);
    return request.then(&inner);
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
    send_on_commit(call, (PendingRun){.host = call->host,
                                      .request = {.procedure = procedure, .args = args, .then = present},
                                      .ticket = ticket,
                                      .player = call->player});
    return OK;
}

Status exchange_read_cached(Call *call, Procedure procedure, Value args, Value *result)
{
    if (!exchange_is_shared(call->host))
        return run_embedded(call, procedure, args, result);
    ReadCache *cache = exchange_of(call->host)->cache;
    *result = cache ? read_cache_get(cache, call, procedure, args) : V_NULL;
    return OK;
}

static void poll_now(void *host)
{
    const Exchange *exchange = exchange_of(host);
    trigger_set(exchange->poll, POLL_MS);
    for (size_t i = 0; i < exchange->watcher_count; i++)
        exchange->watchers[i].changed(exchange->watchers[i].data);
}

static void changed(void *host)
{
    read_cache_invalidate(exchange_of(host)->cache);
    poll_now(host);
}

static Status configure(Call *call)
{
    /* The message leaves the URL out, since it may hold a password. */
    if (!database_url_is_sound(arg_text(call, "url")))
        version_problem(call->version,
                        "%s: url must be empty, or like \"postgresql://user@host/database\", with any @ or / in a "
                        "password written as %%40 or %%2F",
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
    exchange->link = link_open(host->loop, exchange->url, exchange->server, changed, host);
    exchange->cache = read_cache_new(host, exchange->link);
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
    read_cache_free(exchange->cache);
    trigger_free(exchange->poll);
    *exchange = (Exchange){.url = exchange->url, .server = exchange->server};
}

const System EXCHANGE_SYSTEM = {
    "exchange",
    .tables = TABLES(&SNAPSHOT_URLS),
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
    .examine = examine_exchange,
};
