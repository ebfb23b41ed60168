#include "game/market/driver.h"

#include "base/compose.h"
#include "base/log.h"
#include "game/exchange/exchange.h"
#include "game/market/goods.h"
#include "game/market/protocol/service.h"
#include "game/market/report.h"
#include "kernel/time/timers.h"
#include "session/session.h"
#include "store/backup.h"

/* Enough to greet, join and read the mail. */
enum { CALLS_BEFORE_LISTENING = 4 };

#define STANDING "standing"
#define RESTORED "This server was restored from a backup, and opens once an admin has run market.reconcile."
#define STRANDED "this server has traded on a shared exchange, so its market is closed until exchange.url is set again"

static void wake_soon(Call *call)
{
    trigger_soon(market_of(call->host)->wake, 0);
}

static Status schedule(Call *call, int64_t due_ms)
{
    if (!exchange_is_shared(call->host))
        return due_ms ? timer_set(call, DRIVER_TIMER, "", due_ms, V_NULL) : OK;
    if (due_ms && due_ms <= call->now_ms)
        call_on_commit(call, wake_soon, NULL);
    return OK;
}

Status driver_kick(Call *call)
{
    market_of(call->host)->connection.send_again = true;
    return schedule(call, call->now_ms);
}

static void reset_connection(void *data)
{
    Connection *connection = data;
    *connection = (Connection){.calls = connection->calls, .reconciling = connection->reconciling};
}

static void note_trouble(Market *market, Status status)
{
    /* The link says for itself when it is down. */
    if (status.error && !status_is(status, "exchange_down") && !status_is(market->trouble, status.error->code))
        log_warn("the market is closed: %s", status.error->message);
    arena_free(&market->arena);
    market->trouble = status_copy(&market->arena, status);
}

static void note_restored(Call *call)
{
    Market *market = market_of(call->host);
    if (market->restored != !!call->data)
        log_warn("%s", call->data ? RESTORED : "This server has been reconciled, and admits players again.");
    market->restored = call->data;
}

static Status hear(Call *call, Value answer)
{
    Market *market = market_of(call->host);
    bool was_closed = market->connection.closed;
    HomeState before, after;
    Home home;
    TRY(goods_home(call, &home));
    TRY(home_state(call->tx, &before));
    TRY(sync_hear(&home, &market->connection, call->args, answer));
    TRY(home_state(call->tx, &after));
    if (market->connection.closed && !was_closed)
        log_warn("the exchange has been restored, and is closed until market.reconcile has been run on: %s",
                 text_join(call->arena, value_get(answer, "awaited"), ", "));
    if (value_bool(answer, "blocking") || was_closed || before.restored)
        report_progress(call, value_has(answer, "conflicts") ? arg(call, "deeds").count : 0,
                        after.heard - before.heard);
    call_on_commit(call, note_restored, after.restored ? RESTORED : NULL);
    return after.restored == before.restored ? OK : driver_kick(call);
}

/* The reply to `market.reconcile` goes in a turn of its own, once all that it reports has been counted. */
static Status follow_reconciling(Call *call, const Answer *answer, bool was_done)
{
    Market *market = market_of(call->host);
    const Connection *connection = &market->connection;
    if (!market->report.ticket || arg_int(call, "call") <= market->report.after_call)
        return OK;
    if (answer->status.error)
        return report_deliver(
            call, refusal(call->arena, answer->status.error->code, "%s", answer->status.error->message), V_NULL);
    bool done = connection->epoch && !connection->to_upload && (connection->closed || !connection->reconciling);
    return done && was_done ? report_deliver(call, OK, value_get(answer->result, "awaited")) : driver_kick(call);
}

static Status answered(Call *call)
{
    const Answer *answer = call->data;
    Market *market = market_of(call->host);
    Connection *connection = &market->connection, before = *connection;
    tx_on_rollback(call->tx, reset_connection, connection);
    note_trouble(market, answer->status);
    if (answer->status.error)
        sync_lose(connection);
    else
        TRY(hear(call, answer->result));
    TRY(follow_reconciling(call, answer, !before.to_upload && (before.closed || !before.reconciling)));
    if (connection->open != before.open)
        call_note_change(call, &HOME_STATE, STANDING);
    if (answer->status.error && !exchange_is_shared(call->host))
        return answer->status;
    return schedule(call, connection->send_again ? call->now_ms : answer->status.error ? 0 : connection->due_ms);
}

Status driver_step(Call *call)
{
    Market *market = market_of(call->host);
    Value message;
    Home home;
    if (market->stranded || market->connection.waiting)
        return OK;
    tx_on_rollback(call->tx, reset_connection, &market->connection);
    TRY(goods_home(call, &home));
    TRY(sync_next(&home, &market->connection, &message));
    value_add(call->arena, &message, "without", market->report.without);
    return exchange_run(call, service_answer, message, answered);
}

static void wake(void *data)
{
    Host *host = data;
    Market *market = market_of(host);
    if (host->stopping)
        return;
    if (market->restored != !!host->barred)
        sessions_bar(host, market->restored ? RESTORED : NULL);
    market->connection.send_again = true;
    host_transact(host, "the market", driver_step, NULL);
}

static void changed(void *host)
{
    if (market_of(host)->started)
        trigger_soon(market_of(host)->wake, 0);
}

const char *driver_why_closed(Call *call)
{
    const Market *market = market_of(call->host);
    tx_note_read(call->tx, &HOME_STATE, STANDING);
    if (!exchange_is_shared(call->host))
        return market->stranded ? STRANDED : NULL;
    if (exchange_trouble(call->host))
        return exchange_trouble(call->host);
    if (market->trouble.error)
        return market->trouble.error->message;
    if (market->restored || market->connection.closed)
        return market->restored ? RESTORED : "the exchange has been restored, and not every server has reconciled";
    return market->connection.open ? NULL : "it is catching up with the exchange";
}

void driver_start(Host *host)
{
    market_of(host)->wake = trigger_timer(host->loop, wake, host);
    exchange_watch(host, changed, host);
}

static void note_started(Call *call)
{
    market_of(call->host)->started = true;
}

Status driver_adopt(Call *call)
{
    Value restored;
    HomeState state;
    Home home;
    if (market_of(call->host)->started)
        return OK;
    TRY(goods_home(call, &home));
    TRY(tx_get(call->tx, &META_TABLE, META_RESTORED, &restored));
    TRY(tx_delete(call->tx, &META_TABLE, META_RESTORED));
    TRY(home_start(&home, call_new_id(call), restored.type != VALUE_NULL));
    TRY(home_state(call->tx, &state));
    market_of(call->host)->stranded = state.exchange && !home.shared;
    if (market_of(call->host)->stranded)
        version_warn(call->version, STRANDED);
    call_on_commit(call, note_restored, state.restored ? RESTORED : NULL);
    call_on_commit(call, note_started, NULL);
    return OK;
}

/* A store that has gone back in time unannounced is found out here, before anyone has logged in. */
Status driver_prepare(Arena *arena, Host *host)
{
    Market *market = market_of(host);
    const Connection *connection = &market->connection;
    if (exchange_is_shared(host)) {
        wake(host);
        while ((connection->waiting || connection->send_again) && connection->calls <= CALLS_BEFORE_LISTENING &&
               !market->trouble.error && !host->failure.error)
            loop_run_once(host->loop);
    }
    sessions_bar(host, market->restored ? RESTORED : NULL);
    return status_is(market->trouble, "wrong_server_id") ? status_copy(arena, market->trouble) : OK;
}

void driver_stop(Host *host)
{
    Market *market = market_of(host);
    trigger_free(market->wake);
    arena_free(&market->arena);
    arena_free(&market->report.arena);
    limiter_free(&market->operations);
}
