#include "game/colony/sim/even_jobs.h"

#include "game/colony/sim/needs.h"

static bool makes_food(const Colony *colony, const BuildingKind *kind)
{
    return kind->output.amount && colony->rules->resources[kind->output.resource].feeds_ticks &&
           !kind->inputs[0].amount;
}

/* Each building gets its first worker before any gets a second. Places where nobody can work come last, so that whoever
 * has no other job can show what is wrong there. */
static void plan_seats(const Colony *colony, int32_t workers, int32_t taken[MAX_BUILDINGS], int32_t open[MAX_BUILDINGS])
{
    for (int stuck = 0; stuck < 2; stuck++) {
        for (int32_t round = 0; round < 2 * MAX_SEATS; round++) {
            EACH_BUILDING (const Building, building, colony) {
                int32_t slot = (int32_t)(building - colony->buildings);
                const BuildingKind *kind = kind_of(colony, building);
                if (!workers || taken[slot] > round / 2 || taken[slot] >= kind->workers ||
                    makes_food(colony, kind) == round % 2 || (needs_obstacle(colony, slot) != AT_WORK) != stuck)
                    continue;
                taken[slot]++;
                open[slot]++;
                workers--;
            }
        }
    }
}

/* Prefers the kind of building that they have a gift for. */
static int32_t take_seat(const Colony *colony, const Colonist *colonist, int32_t open[MAX_BUILDINGS])
{
    int32_t seat = NONE;
    for (int32_t slot = colony->building_slots - 1; slot >= 0; slot--)
        if (open[slot] && (seat == NONE || colony->buildings[seat].kind != colonist->nature.skill))
            seat = slot;
    if (seat != NONE)
        open[seat]--;
    return seat;
}

void even_jobs_share_out(Colony *colony, int32_t workers, int32_t taken[MAX_BUILDINGS])
{
    int32_t open[MAX_BUILDINGS] = {0};
    plan_seats(colony, workers, taken, open);
    EACH_COLONIST (Colonist, colonist, colony) {
        if (keeps_to_pin(colony, colonist))
            continue;
        if (colonist->job != NONE && open[colonist->job])
            open[colonist->job]--;
        else
            colonist->job = NONE;
    }
    EACH_COLONIST (Colonist, colonist, colony)
        if (colonist->job == NONE)
            colonist->job = take_seat(colony, colonist, open);
}
