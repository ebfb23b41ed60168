/* The clock's part in the game: keeping it across restarts, its calendar, and reading both from Lua. */
#pragma once

#include "kernel/host.h"
#include "kernel/time/window.h"

extern const System TIME_SYSTEM;

/* The clock as the last commit left it. Its `now_ms` is 0 if there has been none. */
Status time_load(Tx *tx, Clock *clock);
/* At start-up: the clock goes on from there. */
Status time_restore(Call *call);
/* Whether the store had nothing in it when this run began. */
bool time_is_first_run(const Host *host);
Status time_store(Call *call);
/* Stores the clock if no commit has done so lately. Called while anyone is connected. */
Status time_keep_stored(Call *call);
/* The latest that the run before this one can have shown a player the time, even if it ended in a crash. */
int64_t time_last_served_ms(const Call *call);

/* Game time can be ahead of UTC, so dates and resets are never worked out from it by hand. */
/* The occurrence that `at_ms` is in, or else the next. */
Span time_window(const Call *call, Window window, int64_t at_ms);
/* Numbers today, for whatever is counted by the day. It goes up at 00:00 UTC, and never down. */
int64_t time_today(const Call *call);
/* What UTC was, or will be, at that game time. */
int64_t time_to_utc_ms(const Call *call, int64_t at_ms);
/* What a client is told of the clock at that game time: `now_ms`, and `ahead_of_utc_ms`. */
Value time_for_client(const Call *call, int64_t now_ms);

/* Scripts count seconds. */
Value time_to_script(int64_t ms);
int64_t time_from_script(Value seconds);
/* Up to the year 2500. */
#define SCRIPT_TIME SCHEMA_NUMBER, .max = 1.67e10
