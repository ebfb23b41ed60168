#include "game/colony/sim/jobs.h"

#include "game/colony/sim/agenda.h"

Waiting jobs_obstacle(const Colony *colony, int32_t building)
{
    const BuildingKind *kind = kind_of(colony, &colony->buildings[building]);
    if (colony->ways.building_stands[building] == NONE)
        return NO_PATH;
    if (kind->gathers && !colony->ways.near_counts[building])
        return NO_NODES;
    return colony->winter && kind->seasonal ? WINTER : AT_WORK;
}

static bool makes_food(const Colony *colony, const BuildingKind *kind)
{
    return kind->output.amount && colony->rules.resources[kind->output.resource].feeds_ticks && !kind->inputs[0].amount;
}

/* Seats those who have a pin, and gives how many others there are. */
static int32_t honour_pins(Colony *colony, int32_t taken[MAX_BUILDINGS])
{
    int32_t others = 0;
    EACH_COLONIST (Colonist, colonist, colony) {
        const Building *chosen = colonist->pin == NONE ? NULL : &colony->buildings[colonist->pin];
        if (chosen && (!chosen->stands || taken[colonist->pin] >= kind_of(colony, chosen)->workers))
            colonist->pin = NONE;
        if (colonist->pin == NONE || jobs_obstacle(colony, colonist->pin) == WINTER) {
            others++;
            continue;
        }
        colonist->job = colonist->pin;
        taken[colonist->job]++;
    }
    return others;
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
                    makes_food(colony, kind) == round % 2 || (jobs_obstacle(colony, slot) != AT_WORK) != stuck)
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
    for (int32_t slot = MAX_BUILDINGS - 1; slot >= 0; slot--)
        if (open[slot] && (seat == NONE || colony->buildings[seat].kind != colonist->nature.skill))
            seat = slot;
    if (seat != NONE)
        open[seat]--;
    return seat;
}

void jobs_share_out(Colony *colony)
{
    int32_t taken[MAX_BUILDINGS] = {0}, open[MAX_BUILDINGS] = {0};
    plan_seats(colony, honour_pins(colony, taken), taken, open);
    EACH_COLONIST (Colonist, colonist, colony) {
        bool pinned = colonist->pin != NONE && jobs_obstacle(colony, colonist->pin) != WINTER;
        if (!pinned && colonist->job != NONE && open[colonist->job])
            open[colonist->job]--;
        else if (!pinned)
            colonist->job = NONE;
    }
    EACH_COLONIST (Colonist, colonist, colony) {
        if (colonist->job == NONE)
            colonist->job = take_seat(colony, colonist, open);
        if (colonist->waiting)
            colonist->due = MIN(colonist->due, colony->tick + 1);
    }
    agenda_rebuild(colony);
}
