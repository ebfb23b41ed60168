#include "game/colony/sim/ticks.h"

#include "game/colony/sim/agenda.h"
#include "game/colony/sim/battle.h"
#include "game/colony/sim/calendar.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/trips.h"
#include "game/colony/sim/ways.h"

void colony_step(Colony *colony)
{
    if (++colony->tick >= colony->calendar_due)
        calendar_run(colony);
    if (colony->tick >= colony->review_due)
        jobs_review(colony);
    trips_run_due(colony);
}

int64_t colony_next_due(const Colony *colony)
{
    return MIN(agenda_next(colony), MIN(colony->calendar_due, colony->review_due));
}

void colony_skip(Colony *colony, int64_t tick, int64_t most_steps)
{
    for (; colony->tick < tick && !colony->news_count && most_steps; most_steps--) {
        int64_t next = colony_next_due(colony);
        colony->tick = MIN(next, tick) - 1;
        colony_step(colony);
    }
}

void colony_skip_to(Colony *colony, int64_t tick)
{
    for (colony->news_count = 0; colony->tick < tick; colony->news_count = 0)
        colony_skip(colony, tick, INT64_MAX);
}

void colony_derive(Colony *colony)
{
    colony->capacity = colony->rules.tiers[MIN(colony->tier, colony->rules.tier_count - 1)].capacity;
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        colony->resources[i].incoming = 0;
    EACH_COLONIST (const Colonist, colonist, colony)
        colony->resources[colonist->trip.brings.resource].incoming += colonist->trip.brings.amount;
    ways_rebuild(colony);
    battle_find_routes(colony);
    agenda_rebuild(colony);
    calendar_rebuild(colony);
    jobs_plan_review(colony);
}
