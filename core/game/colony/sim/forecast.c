#include "game/colony/sim/forecast.h"

static int32_t needs_of(const Colonist *colonist)
{
    return colonist->waiting == NO_INPUT || colonist->waiting == MILL_FULL ? colonist->needs : NONE;
}

static void find_bottleneck(const Colony *colony, Forecast *forecast)
{
    EACH_COLONIST (const Colonist, colonist, colony) {
        int32_t alike = 0;
        EACH_COLONIST (const Colonist, other, colony)
            alike += other->waiting == colonist->waiting && needs_of(other) == needs_of(colonist);
        if (!colonist->waiting || alike <= forecast->stuck)
            continue;
        forecast->bottleneck = colonist->waiting;
        forecast->needs = needs_of(colonist);
        forecast->stuck = alike;
    }
}

static void add_meals(const Colony *colony, Forecast *forecast, int64_t ticks)
{
    int64_t appetite = 0, fed_ticks = 0; /* the first in hundredths of an ordinary colonist */
    int32_t menu = NONE;
    EACH_COLONIST (const Colonist, colonist, colony)
        appetite += 100 * 100 / colonist->nature.meal_percent;
    const ResourceKind *kinds = colony->rules.resources;
    for (int32_t i = 0; i < colony->rules.resource_count; i++) {
        fed_ticks += (int64_t)colony->resources[i].stock * kinds[i].feeds_ticks;
        if (colony->resources[i].stock && kinds[i].feeds_ticks > (menu == NONE ? 0 : kinds[menu].feeds_ticks))
            menu = i;
    }
    forecast->food_ticks = appetite ? fed_ticks / appetite * 100 : INT64_MAX;
    if (menu != NONE)
        forecast->used[menu] += ticks * appetite / 100 / kinds[menu].feeds_ticks;
}

Forecast colony_forecast(const Colony *colony, int64_t ticks)
{
    Forecast forecast = {.needs = NONE};
    EACH_COLONIST (const Colonist, colonist, colony) {
        const Trip *trip = &colonist->trip;
        int64_t round_ticks = trip->out_ticks + trip->work_ticks + trip->back_ticks;
        if (!trip->work_ticks)
            continue;
        forecast.made[trip->brings.resource] += trip->brings.amount * ticks / round_ticks;
        for (int i = 0; i < MAX_INPUTS; i++)
            forecast.used[trip->took[i].resource] += trip->took[i].amount * ticks / round_ticks;
    }
    add_meals(colony, &forecast, ticks);
    find_bottleneck(colony, &forecast);
    return forecast;
}
