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

Status time_restore(Call *call)
{
    Clock *clock = &call->host->clock;
    Value stored;
    TRY(tx_get(call->tx, &META_TABLE, "clock", &stored));
    clock->offset_ms = value_int(stored, "offset_ms");
    clock->now_ms = MAX(clock->now_ms, value_int(stored, "now_ms"));
    time_of(call->host)->restored_ms = value_int(stored, "now_ms");
    return OK;
}

int64_t time_last_served_ms(const Call *call)
{
    return MIN(call->now_ms, time_of(call->host)->restored_ms + HEARTBEAT_MS + 2 * SECOND_MS);
}

static Status save(Call *call)
{
    time_of(call->host)->saved_at_ms = monotonic_ms();
    return tx_put(call->tx, &META_TABLE, "clock",
                  V_MAP({"offset_ms", v_int(call->host->clock.offset_ms)}, {"now_ms", v_int(call->now_ms)}));
}

Status time_keep_stored(Call *call)
{
    return monotonic_ms() - time_of(call->host)->saved_at_ms >= HEARTBEAT_MS ? save(call) : OK;
}

static Status lua_now(Call *call)
{
    return call_return(call, time_to_script(call->now_ms));
}

static Status lua_date(Call *call)
{
    time_t seconds = (time_t)arg_number(call, "time");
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
    "`\"1h30m\"`, `\"2d\"` or `\"1w\"`.",
    .classes = CLASSES({"Date", "A time in UTC.",
                        FIELDS({"year", SCHEMA_INT}, {"month", SCHEMA_INT}, {"day", SCHEMA_INT}, {"hour", SCHEMA_INT},
                               {"minute", SCHEMA_INT}, {"second", SCHEMA_INT}, {"weekday", SCHEMA_INT, "Monday is 1."},
                               {"iso", SCHEMA_TEXT, "The day, as in `\"2026-01-31\"`."})}),
    .functions = FUNCTIONS({"now", "The game's time. It stands still during a handler, and never goes back.", lua_now,
                            PHASE_READ, NULL, "number"},
                           {"date", "Takes a time apart.", lua_date, PHASE_ANY, FIELDS({"time", SCRIPT_TIME}), "Date"}),
    .state_size = sizeof(Time),
    .before_commit = save,
};
