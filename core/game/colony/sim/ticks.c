#include "game/colony/sim/ticks.h"

#include "game/colony/sim/agenda.h"
#include "game/colony/sim/belts.h"
#include "game/colony/sim/calendar.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/links.h"
#include "game/colony/sim/march.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/trips.h"
#include "game/colony/sim/ways.h"

/* All of the next tick but its trips. */
static void begin_tick(Colony *colony)
{
    if (++colony->tick >= colony->calendar_due)
        calendar_run(colony);
    if (colony->tick >= colony->review_due) {
        belts_drain(colony);
        jobs_review(colony);
    }
}

void colony_step(Colony *colony)
{
    begin_tick(colony);
    if (colony->wheel[colony->tick % WHEEL_TICKS])
        trips_run(colony, colony->tick, 1);
}

int64_t colony_next_due(const Colony *colony)
{
    return MIN(agenda_next(colony), MIN(colony->calendar_due, colony->review_due));
}

void colony_skip(Colony *colony, int64_t tick, int64_t most_steps)
{
    while (colony->tick < tick && !colony->news_count && most_steps) {
        int64_t next = colony_next_due(colony);
        colony->tick = MIN(next, tick) - 1;
        begin_tick(colony);
        most_steps -= trips_run(colony, tick, most_steps);
    }
}

void colony_skip_to(Colony *colony, int64_t tick)
{
    for (colony->news_count = 0; colony->tick < tick; colony->news_count = 0)
        colony_skip(colony, tick, INT64_MAX);
}

void colony_derive(Colony *colony)
{
    stock_derive(colony);
    EACH_COLONIST (Colonist, colonist, colony)
        people_find_quirk(colony, colonist);
    ways_rebuild(colony);
    links_rebuild(colony);
    march_find_routes(colony);
    agenda_rebuild(colony);
    calendar_rebuild(colony);
    jobs_plan_review(colony);
}
