/* What a colony is making and using, going by the trips that are under way. */
#pragma once

#include "game/colony/sim/state.h"

typedef struct Forecast {
    int64_t made[MAX_RESOURCES], used[MAX_RESOURCES]; /* in the stretch of ticks that was asked about */
    int64_t food_ticks;                               /* that the stock alone would feed everyone, or INT64_MAX */
    /* What most of those who are waiting wait for. */
    Waiting bottleneck;
    int32_t needs, stuck;
} Forecast;

Forecast colony_forecast(const Colony *colony, int64_t ticks);

/* For the coming winter, or the rest of this one. Food is counted in units of the plainest. */
typedef struct Outlook {
    int64_t begins_at, ends_at;
    int64_t needed, stored;
    int64_t expected; /* from the workplaces that give food in winter, if they are staffed */
    int64_t missing, coats_missing;
} Outlook;

Outlook colony_winter_outlook(const Colony *colony);
