/* A run pages through Stripe's refunds, disputes and sessions, in that order, so that a purchase that was refunded long
 * ago is not granted for a moment. Stripe's list of events would be shorter, but goes back only 30 days.
 *
 * Those lists can be filtered by when an object was made, not by when it changed. So each has a mark, the time at which
 * it was last read whole, and is read again from some way before that. The hourly run goes back far enough for a
 * checkout to be paid. The thorough one, daily and at start-up, goes back far enough for a bank debit to arrive, a
 * refund to fail or a dispute to be decided. With no mark, a list is read from its beginning.
 *
 * A mark is in the same store as the orders, so a restore takes both back together. It is in Stripe's time, so this
 * machine's clock cannot make a gap. It moves only when every page has been applied.
 *
 * Stripe allows a small account 10,000 reads a month. Hourly runs take about 2,200. */
#include "game/shop/reconcile.h"

#include "game/shop/lookups.h"
#include "game/shop/problems.h"
#include "game/shop/products.h"
#include "game/shop/stripe.h"
#include "kernel/time/timers.h"

#include <inttypes.h>

#define EVERY_MS HOUR_MS
#define QUICK_REACH_MS (2 * (STRIPE_SESSION_SECONDS * SECOND_MS))

const Table RECONCILED = {"shop_reconciled", 1};

static const struct List {
    const char *name;
    ReportKind kind;
    int64_t thorough_reach_ms;
} LISTS[] = {
    {.name = "refunds", .kind = REPORT_REFUND, .thorough_reach_ms = 65 * DAY_MS},
    {.name = "disputes", .kind = REPORT_DISPUTE, .thorough_reach_ms = 365 * DAY_MS},
    {.name = "sessions", .kind = REPORT_SESSION, .thorough_reach_ms = 65 * DAY_MS},
};

/* Where a run is. It travels with each call in the outbox, so a run outlasts a restart. */
typedef struct Cursor {
    int64_t list;
    const char *source; /* of the mark that this will make */
    bool asked_thorough, is_thorough;
    int64_t since_ms;
    int64_t began_ms; /* when Stripe gave the list's first page */
    int64_t faults;
} Cursor;

static Value pack(Arena *arena, const Cursor *cursor)
{
    return value_copy(arena, V_MAP({"list", v_int(cursor->list)}, {"source", v_text(cursor->source)},
                                   {"asked_thorough", v_bool(cursor->asked_thorough)},
                                   {"is_thorough", v_bool(cursor->is_thorough)}, {"since_ms", v_int(cursor->since_ms)},
                                   {"began_ms", v_int(cursor->began_ms)}, {"faults", v_int(cursor->faults)}));
}

static Cursor unpack(Value data)
{
    return (Cursor){.list = value_int(data, "list"),
                    .source = value_text(data, "source"),
                    .asked_thorough = value_bool(data, "asked_thorough"),
                    .is_thorough = value_bool(data, "is_thorough"),
                    .since_ms = value_int(data, "since_ms"),
                    .began_ms = value_int(data, "began_ms"),
                    .faults = value_int(data, "faults")};
}

/* A mark holds for one key and one return address: another key may be another account's, and another address makes
 * other sessions this server's. */
static const char *source_of(Call *call)
{
    StripeKeys keys;
    const char *both = arena_format(call->arena, "%s %s", stripe_keys(call->arena, &keys).error ? "" : keys.secret,
                                    products_return_url(call->arena, call->version));
    return id_of(call->arena, both, strlen(both));
}

static Status fetch_page(Call *call, const Cursor *cursor, const char *after)
{
    Value query = V_MAP({"limit", v_text("100")},
                        {"created[gte]", v_text(arena_format(call->arena, "%" PRId64, cursor->since_ms / SECOND_MS))});
    if (after)
        value_add(call->arena, &query, "starting_after", v_text(after));
    return lookups_fetch_page(call, LISTS[cursor->list].kind, fetch_form(call->arena, query), RECONCILE_REPLY,
                              pack(call->arena, cursor));
}

static Status begin_list(Call *call, int64_t list, bool asked_thorough)
{
    Value mark;
    Cursor cursor = {.list = list, .source = source_of(call), .asked_thorough = asked_thorough, .is_thorough = true};
    TRY(tx_get(call->tx, &RECONCILED, LISTS[list].name, &mark));
    if (text_equal(value_text(mark, "source"), cursor.source)) {
        cursor.is_thorough = asked_thorough || call->now_ms >= value_int(mark, "thorough_due_ms");
        cursor.since_ms = cursor.is_thorough ? value_int(mark, "thorough_ms") - LISTS[list].thorough_reach_ms
                                             : value_int(mark, "read_ms") - QUICK_REACH_MS;
    }
    cursor.since_ms = MAX(cursor.since_ms, 0);
    return fetch_page(call, &cursor, NULL);
}

static Status move_mark(Call *call, const Cursor *cursor)
{
    Value mark;
    TRY(tx_get(call->tx, &RECONCILED, LISTS[cursor->list].name, &mark));
    mark = mark.type == VALUE_MAP ? mark : V_EMPTY_MAP;
    value_set(call->arena, &mark, "source", v_text(cursor->source));
    value_set(call->arena, &mark, "read_ms", v_int(cursor->began_ms));
    if (cursor->is_thorough) {
        value_set(call->arena, &mark, "thorough_ms", v_int(cursor->began_ms));
        value_set(call->arena, &mark, "thorough_due_ms", v_int(call->now_ms + DAY_MS));
    }
    return tx_put(call->tx, &RECONCILED, LISTS[cursor->list].name, mark);
}

Status reconcile_is_due(Call *call, bool *is_due)
{
    Value run;
    TRY(tx_get(call->tx, &RECONCILED, "run", &run));
    *is_due = (run.type != VALUE_NULL || text_equal(products_provider(call->version), BY_STRIPE)) &&
              !stripe_keys(call->arena, &(StripeKeys){NULL}).error;
    return OK;
}

Status reconcile_progress(Call *call, bool *running, int64_t *finished_ms)
{
    Value run;
    TRY(tx_get(call->tx, &RECONCILED, "run", &run));
    *running = value_bool(run, "running") || value_bool(run, "asked");
    *finished_ms = value_int(run, "finished_ms");
    return OK;
}

static Status note_run(Call *call, Value changes)
{
    Value run;
    TRY(tx_get(call->tx, &RECONCILED, "run", &run));
    run = run.type == VALUE_MAP ? run : V_EMPTY_MAP;
    EACH_ENTRY (change, changes)
        value_set(call->arena, &run, change->key, change->value);
    return tx_put(call->tx, &RECONCILED, "run", run);
}

Status reconcile_now(Call *call)
{
    TRY(note_run(call, V_MAP({"asked", v_bool(true)})));
    return timer_set(call, RECONCILE_TIMER, "", call->now_ms, V_NULL);
}

Status reconcile_keep_going(Call *call)
{
    TimerRow timer;
    TRY(timer_get(call, RECONCILE_TIMER, "", &timer));
    return timer.handler ? OK : timer_set(call, RECONCILE_TIMER, "", call->now_ms, V_NULL);
}

/* The end of a run that is under way sets the timer again. */
Status reconcile_begin(Call *call)
{
    Value run;
    bool is_due;
    TRY(reconcile_is_due(call, &is_due));
    TRY(tx_get(call->tx, &RECONCILED, "run", &run));
    if (!is_due || value_bool(run, "running"))
        return OK;
    bool asked = value_bool(run, "asked");
    TRY(note_run(call, V_MAP({"running", v_bool(true)}, {"asked", v_bool(false)})));
    return begin_list(call, 0, asked);
}

static Status end_run(Call *call)
{
    Value run;
    TRY(note_run(call, V_MAP({"running", v_bool(false)}, {"finished_ms", v_int(call->now_ms)})));
    TRY(tx_get(call->tx, &RECONCILED, "run", &run));
    return timer_set(call, RECONCILE_TIMER, "", call->now_ms + (value_bool(run, "asked") ? 0 : EVERY_MS), V_NULL);
}

/* A list that cannot be read, perhaps because the key may not, does not keep the others from being read. */
Status reconcile_continue(Call *call)
{
    Value result = arg(call, "result");
    Cursor cursor = unpack(arg(call, "data"));
    const char *failure = lookups_failure(result);
    cursor.began_ms = cursor.began_ms ? cursor.began_ms : value_int(result, "as_of_ms");
    cursor.faults += value_int(result, "faults");
    if (value_text(result, "next"))
        return fetch_page(call, &cursor, value_text(result, "next"));
    if (!failure && cursor.faults)
        failure = "some of what it listed could not be applied; the log says why";
    TRY(problems_note(call, LISTS[cursor.list].name, failure));
    if (!failure)
        TRY(move_mark(call, &cursor));
    return cursor.list + 1 < (int64_t)COUNT_OF(LISTS) ? begin_list(call, cursor.list + 1, cursor.asked_thorough)
                                                      : end_run(call);
}
