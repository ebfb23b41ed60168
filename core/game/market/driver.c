#include "game/market/driver.h"

#include "base/compose.h"
#include "base/log.h"
#include "game/golem/holdings.h"
#include "game/market/goods.h"
#include "game/market/personal_data.h"
#include "game/market/protocol/service.h"
#include "game/market/report.h"
#include "kernel/output.h"
#include "kernel/time/timers.h"
#include "session/session.h"
#include "store/rebuild.h"

/* Enough to greet, join and read the mail. */
enum { CALLS_BEFORE_LISTENING = 4 };
enum { OUTCOMES_PER_SLICE = 8 };

#define STANDING "standing"
#define RESTORED "This server was restored from a backup, and opens once it has caught up with the exchange."
#define STRANDED "this server has traded on a shared exchange, so its market is closed until exchange.url is set again"

Status driver_prompt(Call *call)
{
    return conversation_prompt(call, &market_of(call->host)->conversation);
}

Status driver_step_by(Call *call, int64_t due_ms)
{
    TimerRow timer;
    TRY(timer_get(call, DRIVER_TIMER, "", &timer));
    return timer.handler && timer.due_ms <= due_ms ? OK : timer_set(call, DRIVER_TIMER, "", due_ms, V_NULL);
}

Status driver_step(Call *call)
{
    return conversation_step(call, &market_of(call->host)->conversation);
}

static void reset_connection(void *connection)
{
    sync_reset(connection);
}

static void begin_reading(void *host, bool durable)
{
    if (durable && !((Host *)host)->stopping)
        trigger_soon(market_of(host)->read, 0);
}

/* Not sooner, since the batch that the message waits for would then wait for the mail to be read. */
static void read_once_sent(void *host)
{
    output_hold(host, begin_reading, host);
}

static Status speak(Call *call)
{
    Market *market = market_of(call->host);
    Home home;
    if (market->stranded || !market->started)
        return OK;
    tx_on_rollback(call->tx, reset_connection, &market->connection);
    /* The conversation has had its answer, so the transaction for that must have failed before it began. */
    if (market->connection.waiting)
        sync_lose(&market->connection);
    TRY(goods_home(call, &home));
    TRY(sync_next(&home, &market->connection, &call->result));
    if (market->connection.unread.count)
        tx_on_commit(call->tx, read_once_sent, call->host);
    value_add(call->arena, &call->result, "without", market->report.without);
    return OK;
}

static void note_trouble(Call *call, Status status)
{
    Market *market = market_of(call->host);
    const Error *old = market->trouble.error, *now = status.error;
    if (text_equal(old ? old->message : NULL, now ? now->message : NULL))
        return;
    /* The link says for itself when it is down. */
    if (now && !status_is(status, "exchange_down"))
        log_warn("the market is closed: %s", now->message);
    arena_free(&market->arena);
    market->trouble = status_copy(&market->arena, status);
    call_note_change(call, &HOME_STATE, STANDING);
}

static Status roll_call_trouble(Arena *arena, Value answer)
{
    if (!value_get(answer, "awaited").count || value_int(answer, "to_upload"))
        return OK;
    return fail(arena, "roll_call",
                "the exchange has been restarted or restored, and waits to hear from: %s. Start them, or name any that "
                "is gone in `without` of market.reconcile",
                text_join(arena, value_get(answer, "awaited"), ", "));
}

static void bar_if_restored(void *host)
{
    sessions_bar(host, market_of(host)->restored ? RESTORED : NULL);
}

static void note_restored(Call *call)
{
    Market *market = market_of(call->host);
    if (market->restored == !!call_data(call, char))
        return;
    log_warn("%s", call_data(call, char) ? RESTORED
                                         : "This server has caught up with the exchange, and admits players again.");
    market->restored = call_data(call, char);
    trigger_soon(market->bar, 0);
}

static Status read_slice(Call *call)
{
    Market *market = market_of(call->host);
    HomeState state;
    Home home;
    tx_on_rollback(call->tx, reset_connection, &market->connection);
    TRY(goods_home(call, &home));
    TRY(sync_read(&home, &market->connection, OUTCOMES_PER_SLICE));
    TRY(home_state(call->tx, &state));
    call_on_commit(call, note_restored, CALL_DATA(char, state.restored ? RESTORED : NULL));
    return OK;
}

/* A slice in each pass of the loop, so that the exchange's steps are answered in between. */
static void read_unread(void *data)
{
    Host *host = data;
    Market *market = market_of(host);
    if (host->stopping || !market->connection.unread.count || !version_has_system(host->version, MARKET_SYSTEM.name))
        return;
    host_transact(host, "the market's mail", read_slice, NO_CALL_DATA);
    trigger_soon(market->read, 0);
}

static void note_opened(Call *call)
{
    golem_suspend_dissolving(call->host, 0);
    report_log_progress(call->host);
}

/* The reply to `market.reconcile` goes in a turn of its own, once all that it reports has been counted. */
static bool has_reconciled(const Connection *connection)
{
    return !connection->resend && connection->epoch && !connection->to_upload &&
           (connection->closed || connection->open);
}

static Status hear(Call *call, Value answer, bool *more)
{
    Market *market = market_of(call->host);
    Connection *connection = &market->connection, before = *connection;
    HomeState state;
    Home home;
    tx_on_rollback(call->tx, reset_connection, connection);
    note_trouble(call, roll_call_trouble(call->arena, answer));
    TRY(goods_home(call, &home));
    TRY(sync_hear(&home, connection, call->args, answer));
    TRY(home_state(call->tx, &state));
    report_progress(call, value_int(answer, "added"), 0);
    call_on_commit(call, note_restored, CALL_DATA(char, state.restored ? RESTORED : NULL));
    if (connection->open && !before.open)
        call_on_commit(call, note_opened, NO_CALL_DATA);
    if (connection->open != before.open || connection->has_conflicts != before.has_conflicts)
        call_note_change(call, &HOME_STATE, STANDING);
    if (connection->has_conflicts && !before.has_conflicts)
        log_warn(
            "some golems have two histories, and cannot be traded until an admin settles them: see market.conflicts");
    *more = connection->send_again;
    if (report_is_awaited(call) && has_reconciled(&before) && has_reconciled(connection))
        TRY(report_deliver(call, OK, value_get(answer, "awaited")));
    else
        *more |= market->report.ticket != NULL;
    return home.shared || *more || !connection->due_ms ? OK
                                                       : timer_set(call, DRIVER_TIMER, "", connection->due_ms, V_NULL);
}

static Status lose(Call *call, Status why)
{
    sync_lose(&market_of(call->host)->connection);
    note_trouble(call, why);
    if (report_is_awaited(call))
        TRY(report_deliver(call, refusal(call->arena, why.error->code, "%s", why.error->message), V_NULL));
    return exchange_is_shared(call->host) ? OK : why;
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
    return market->connection.open ? NULL : "it is catching up with the exchange";
}

void driver_start(Host *host)
{
    Market *market = market_of(host);
    market->bar = trigger_timer(host->loop, bar_if_restored, host);
    market->read = trigger_timer(host->loop, read_unread, host);
    market->conversation = (Conversation){.system = &MARKET_SYSTEM,
                                          .procedure = service_answer,
                                          .speak = speak,
                                          .hear = hear,
                                          .lose = lose,
                                          .timer = DRIVER_TIMER,
                                          .urgent = true};
    conversation_start(&market->conversation, host);
}

/* Nothing in a folder tells that it is an old copy. So until the exchange has been heard, any golem in it may have been
 * sold since. A replay can take it back from wherever it has gone, unless that is into dust. */
static void note_started(Call *call)
{
    market_of(call->host)->started = true;
    if (exchange_is_shared(call->host) || call_data(call, char))
        golem_suspend_dissolving(call->host, call->now_ms);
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
    const char *bar = state.restored && home.shared ? RESTORED : NULL;
    call_on_commit(call, note_restored, CALL_DATA(char, bar));
    call_on_commit(call, note_started, CALL_DATA(char, state.restored ? RESTORED : NULL));
    return personal_data_index(call);
}

/* A store that has gone back in time is found out here, and brought up to date, before anyone has logged in. */
Status driver_prepare(Arena *arena, Host *host)
{
    Market *market = market_of(host);
    const Connection *connection = &market->connection;
    if (exchange_is_shared(host)) {
        conversation_step_now(&market->conversation);
        while ((connection->waiting || connection->send_again) &&
               (connection->calls <= CALLS_BEFORE_LISTENING || market->restored) && !market->trouble.error &&
               !host->failure.error)
            loop_run_once(host->loop);
    }
    bar_if_restored(host);
    return status_is(market->trouble, "wrong_server_id") ? status_copy(arena, market->trouble) : OK;
}

void driver_stop(Host *host)
{
    Market *market = market_of(host);
    conversation_stop(&market->conversation);
    trigger_free(market->bar);
    trigger_free(market->read);
    sync_reset(&market->connection);
    arena_free(&market->arena);
    arena_free(&market->report.arena);
    limiter_free(&market->operations);
}
