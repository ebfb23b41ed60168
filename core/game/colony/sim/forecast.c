#include "game/colony/sim/forecast.h"

#include "game/colony/sim/fit.h"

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
        appetite += 100 * 100 / (colonist->nature.meal_percent + colonist->fit.meal_percent);
    const ResourceKind *kinds = colony->rules->resources;
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        fed_ticks += (int64_t)colony->resources[i].stock * kinds[i].feeds_ticks;
        if (colony->resources[i].stock && kinds[i].feeds_ticks > (menu == NONE ? 0 : kinds[menu].feeds_ticks))
            menu = i;
    }
    forecast->food_ticks = appetite ? fed_ticks / appetite * 100 : INT64_MAX;
    if (menu != NONE)
        forecast->used[menu] += ticks * appetite / 100 / kinds[menu].feeds_ticks;
}

static void add_wear(const Colony *colony, Forecast *forecast, int64_t ticks)
{
    for (int32_t worn = 0; worn < colony->wearable_count; worn++) {
        int64_t wearers = 0;
        EACH_COLONIST (const Colonist, colonist, colony)
            wearers += fit_wears(colony, colonist, worn);
        forecast->used[colony->wearables[worn]] +=
            wearers * ticks / colony->rules->resources[colony->wearables[worn]].wear_ticks;
    }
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
    add_wear(colony, &forecast, ticks);
    find_bottleneck(colony, &forecast);
    return forecast;
}

/* How much of an ordinary colonist's appetite they have in winter, in hundredths, before any coat. */
static int64_t winter_appetite(const Colony *colony, const Colonist *colonist)
{
    const Quirk *quirk = colonist->fit.quirk ? &colony->rules->quirks[colonist->fit.quirk - 1] : NULL;
    int64_t percent = 100;
    if (quirk && (quirk->when == IN_WINTER || quirk->when == IN_SUMMER))
        percent = (quirk->when == IN_WINTER ? quirk->up : quirk->down).appetite;
    else if (quirk)
        percent = MAX(quirk->up.appetite, quirk->down.appetite);
    return 100 * percent / colonist->nature.meal_percent;
}

/* In ticks of one ordinary colonist being fed. Coats are handed out while they last. */
static int64_t count_meals(const Colony *colony, Outlook *outlook)
{
    int64_t ticks = outlook->ends_at - outlook->begins_at, meal_ticks = 0, coats[MAX_WORN];
    for (int32_t worn = 0; worn < colony->wearable_count; worn++)
        coats[worn] = colony->resources[colony->wearables[worn]].stock;
    EACH_COLONIST (const Colonist, colonist, colony) {
        int64_t appetite = winter_appetite(colony, colonist);
        for (int32_t worn = 0; worn < colony->wearable_count; worn++) {
            const ResourceKind *kind = &colony->rules->resources[colony->wearables[worn]];
            if (!kind->worn_in_winter)
                continue;
            int64_t bare_from = MAX(colony->worn_until[colonist - colony->colonists][worn], outlook->begins_at),
                    wanted = (MAX(outlook->ends_at - bare_from, 0) + kind->wear_ticks - 1) / kind->wear_ticks;
            outlook->coats_missing += MAX(wanted - coats[worn], 0);
            appetite = wanted <= coats[worn] ? appetite * kind->pace.appetite / 100 : appetite;
            coats[worn] = MAX(coats[worn] - wanted, 0);
        }
        meal_ticks += ticks * appetite / 100;
    }
    return meal_ticks;
}

/* The same unit, from the workplaces that make food out of nothing in winter. */
static int64_t count_catch(const Colony *colony, int64_t ticks)
{
    int64_t meal_ticks = 0, hands = colony_population(colony);
    EACH_BUILDING (const Building, building, colony) {
        const BuildingKind *kind = kind_of(colony, building);
        const Access *access = &colony->ways.access[building - colony->buildings];
        int64_t feeds = (int64_t)kind->output.amount * colony->rules->resources[kind->output.resource].feeds_ticks;
        if (!feeds || kind->seasonal || kind->inputs[0].amount || access->stand == NONE)
            continue;
        int64_t workers = MIN(kind->workers, hands),
                work_ticks =
                    (int64_t)kind->work_ticks * (building->damaged ? colony->rules->damaged_time_percent : 100) / 100;
        meal_ticks += MIN(workers * ticks / MAX(work_ticks + access->distance / 5, 1), 1000000) * MIN(feeds, INT32_MAX);
        hands -= workers;
    }
    return meal_ticks;
}

Outlook colony_winter_outlook(const Colony *colony)
{
    Outlook outlook = {.begins_at = colony->winter ? colony->tick : colony->season_ends_at,
                       .ends_at = colony->season_ends_at + (colony->winter ? 0 : colony->rules->winter_ticks)};
    int64_t meal_ticks = count_meals(colony, &outlook), stored_ticks = 0, unit = 1;
    for (const uint8_t *food = colony->foods; food < colony->foods + colony->food_count; food++) {
        unit = colony->rules->resources[*food].feeds_ticks;
        stored_ticks += colony->resources[*food].stock * unit;
    }
    outlook.needed = (meal_ticks + unit - 1) / unit;
    outlook.stored = stored_ticks / unit;
    outlook.expected = count_catch(colony, outlook.ends_at - outlook.begins_at) / unit;
    outlook.missing = MAX(outlook.needed - outlook.stored - outlook.expected, 0);
    return outlook;
}
