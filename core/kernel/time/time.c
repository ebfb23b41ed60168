#include "kernel/time/time.h"

#include <math.h>
#include <time.h>

/* The clock is stored at least this often while anyone is connected. */
#define HEARTBEAT_MS (30 * SECOND_MS)

typedef struct Time {
    int64_t restored_ms; /* game time */
    int64_t saved_at_ms; /* monotonic */
} Time;

static Time *time_of(const Host *host)
{
    return host_state(host, &TIME_SYSTEM);
}

Value time_to_script(int64_t ms)
{
    return v_number((double)ms / 1000);
}

int64_t time_from_script(Value seconds)
{
    return llround(value_as_number(seconds) * 1000);
}

Status time_load(Tx *tx, Clock *clock)
{
    Value stored;
    TRY(tx_get(tx, &META_TABLE, "clock", &stored));
    *clock = (Clock){.now_ms = value_int(stored, "now_ms"),
                     .offset_ms = value_int(stored, "offset_ms"),
                     .last_origin_ms = value_int(stored, "origin_ms")};
    Calendar *calendar = &clock->calendar;
    EACH_ITEM (correction, value_get(stored, "corrections"))
        if (calendar->count < CALENDAR_MAX_CORRECTIONS)
            calendar->corrections[calendar->count++] =
                (Correction){.at_ms = value_int(*correction, "at_ms"), .ahead_ms = value_int(*correction, "ahead_ms")};
    return OK;
}

Status time_restore(Call *call)
{
    Clock *clock = &call->host->clock, stored;
    TRY(time_load(call->tx, &stored));
    time_of(call->host)->restored_ms = stored.now_ms;
    if (clock->frozen)
        stored.now_ms = MAX(stored.now_ms, clock->now_ms);
    stored.frozen = clock->frozen;
    *clock = stored;
    clock_now_ms(clock);
    if (clock_step_wait_ms(clock) == 0)
        clock_adopt_step(clock);
    return OK;
}

bool time_is_first_run(const Host *host)
{
    return !time_of(host)->restored_ms;
}

int64_t time_last_served_ms(const Call *call)
{
    return MIN(call->now_ms, time_of(call->host)->restored_ms + HEARTBEAT_MS + 2 * SECOND_MS);
}

Status time_store(Call *call)
{
    const Clock *clock = &call->host->clock;
    time_of(call->host)->saved_at_ms = monotonic_ms();
    /* While the time that the server was off is in doubt, what could confirm it is passed on to the next run. */
    int64_t origin_ms = clock->last_origin_ms ? clock->last_origin_ms : clock->now_ms - clock->read_at_ms;
    Value corrections = V_EMPTY_LIST;
    for (size_t i = 0; i < clock->calendar.count; i++) {
        Correction made = clock->calendar.corrections[i];
        value_push(call->arena, &corrections,
                   value_copy(call->arena, V_MAP({"at_ms", v_int(made.at_ms)}, {"ahead_ms", v_int(made.ahead_ms)})));
    }
    return tx_put(call->tx, &META_TABLE, "clock",
                  V_MAP({"offset_ms", v_int(clock->offset_ms)}, {"now_ms", v_int(call->now_ms)},
                        {"origin_ms", v_int(origin_ms)}, {"corrections", corrections}));
}

Status time_keep_stored(Call *call)
{
    return monotonic_ms() - time_of(call->host)->saved_at_ms >= HEARTBEAT_MS ? time_store(call) : OK;
}

/* While a version is built there is no host. */
static const Calendar *calendar_of(const Call *call)
{
    static const Calendar UNCORRECTED = {0};
    return call->host ? &call->host->clock.calendar : &UNCORRECTED;
}

Span time_window(const Call *call, Window window, int64_t at_ms)
{
    return window_on_calendar(calendar_of(call), window, at_ms);
}

int64_t time_today(const Call *call)
{
    return time_window(call, EACH_DAY, call->now_ms).from_ms / DAY_MS;
}

int64_t time_to_utc_ms(const Call *call, int64_t at_ms)
{
    return at_ms - calendar_ahead_ms(calendar_of(call), at_ms);
}

Value time_for_client(const Call *call, int64_t now_ms)
{
    return value_copy(call->arena, V_MAP({"now_ms", v_int(now_ms)},
                                         {"ahead_of_utc_ms", v_int(calendar_ahead_ms(calendar_of(call), now_ms))}));
}

static Status lua_period(Call *call)
{
    int64_t at_ms = value_has(call->args, "time") ? time_from_script(arg(call, "time")) : call->now_ms;
    Span span = time_window(call, text_equal(arg_text(call, "length"), "day") ? EACH_DAY : EACH_WEEK, at_ms);
    return call_return(call, V_MAP({"from", time_to_script(span.from_ms)}, {"to", time_to_script(span.to_ms)}));
}

static Status lua_now(Call *call)
{
    return call_return(call, time_to_script(call->now_ms));
}

static Status lua_date(Call *call)
{
    time_t seconds = time_to_utc_ms(call, (int64_t)floor(arg_number(call, "time") * 1000)) / SECOND_MS;
    struct tm date;
    gmtime_r(&seconds, &date);
    char day[16];
    strftime(day, sizeof day, "%F", &date);
    return call_return(call, V_MAP({"year", v_int(date.tm_year + 1900)}, {"month", v_int(date.tm_mon + 1)},
                                   {"day", v_int(date.tm_mday)}, {"hour", v_int(date.tm_hour)},
                                   {"minute", v_int(date.tm_min)}, {"second", v_int(date.tm_sec)},
                                   {"weekday", v_int(date.tm_wday ? date.tm_wday : 7)}, {"iso", v_text(day)}));
}

const System TIME_SYSTEM = {
    "time",
    "Times are seconds since 1970, UTC, to the millisecond. A duration is seconds, or text such as `\"90s\"`, "
    "`\"1h30m\"`, `\"2d\"` or `\"1w\"`. Game time never goes back, so it stays ahead of UTC if the machine's clock is "
    "set back for good: get dates and resets from `gm.date`, `gm.period` and `gm.window`, which allow for that.",
    .classes = CLASSES({"Date", "A time in UTC.",
                        FIELDS({"year", SCHEMA_INT}, {"month", SCHEMA_INT}, {"day", SCHEMA_INT}, {"hour", SCHEMA_INT},
                               {"minute", SCHEMA_INT}, {"second", SCHEMA_INT}, {"weekday", SCHEMA_INT, "Monday is 1."},
                               {"iso", SCHEMA_TEXT, "The day, as in `\"2026-01-31\"`."})}),
    .functions = FUNCTIONS({"now", "The game's time. It stands still during a handler, and never goes back.", lua_now,
                            PHASE_READ, NULL, "number"},
                           {"date", "Takes a time apart.", lua_date, PHASE_ANY, FIELDS({"time", SCRIPT_TIME}), "Date"},
                           {"period",
                            "The UTC day, or the week from Monday, that a time is in. Its `from` names it, for "
                            "whatever is counted by the day or the week.",
                            lua_period, PHASE_READ,
                            FIELDS({"length", SCHEMA_CHOICE, .choices = NAMES("day", "week")},
                                   {"time", SCRIPT_TIME, .doc = "By default, now.", .optional = true}),
                            "Span"}),
    .state_size = sizeof(Time),
    .before_commit = time_store,
};
