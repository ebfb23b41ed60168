/* Jobs are shared out in two steps. The plan says how many work at each building: the most urgent seats are filled
 * first, and among equals those that someone has a gift for, and then one more at each building in turn. The seating
 * says who: the gifted first, and otherwise as few move as can.
 *
 * Why it cannot deadlock: the plan is only a guess, since a rock may be gone or another worker may have taken the last
 * wood. So whoever finds at the door that they cannot work takes any free seat where they can, and tries that again
 * each minute. Nobody who chooses their own job waits for longer than that while anything can be made or fetched.
 *
 * Why it is cheap to skip through: a review only compares the Needs with those of the last sharing. Those are not
 * stored, so a colony that has just been loaded shares out once more than one that stayed in memory. That is harmless
 * only because the plan ignores who works where now, seating the same plan twice moves nobody, and whatever
 * else moves someone forgets the Needs. Keep all three true. A busy town's needs go back and forth among a few states,
 * so the latest plans are remembered, by their Needs, until anything else that a plan depends on changes. */
#include "game/colony/sim/jobs.h"

#include "game/colony/sim/agenda.h"
#include "game/colony/sim/even_jobs.h"
#include "game/colony/sim/needs.h"

typedef struct Workplace {
    int16_t building;
    uint8_t kind;
    uint8_t seats[URGENCIES]; /* see needs_rank_seats */
} Workplace;

typedef struct Plan {
    int32_t workers;                    /* who have no seat yet */
    int32_t gifted[MAX_BUILDING_KINDS]; /* with a gift for it, less the seats that are planned there */
    int32_t taken[MAX_BUILDINGS];       /* pinned or planned */
    uint8_t open[MAX_BUILDINGS];        /* planned */
    int32_t workplace_count;
    Workplace workplaces[MAX_BUILDINGS];
} Plan;

/* Seats those who have a pin, and gives how many others there are. */
static int32_t honour_pins(Colony *colony, int32_t taken[MAX_BUILDINGS])
{
    int32_t others = 0;
    EACH_COLONIST (Colonist, colonist, colony) {
        const Building *chosen = colonist->pin == NONE ? NULL : &colony->buildings[colonist->pin];
        if (chosen && (!chosen->stands || taken[colonist->pin] >= kind_of(colony, chosen)->workers))
            colonist->pin = NONE;
        if (!keeps_to_pin(colony, colonist)) {
            others++;
            continue;
        }
        colonist->job = colonist->pin;
        taken[colonist->job]++;
    }
    return others;
}

/* The kind of building, or NONE. A trait that slows them down there is no gift. */
static int32_t gift_of(const Colonist *colonist)
{
    return colonist->nature.skill_time_percent <= 100 ? colonist->nature.skill : NONE;
}

/* Each building gets its first worker before any gets a second. */
static void plan_seats(Plan *plan, Urgency urgency, bool only_gifted)
{
    bool has_more = true;
    for (int32_t round = 0; has_more && plan->workers; round++) {
        has_more = false;
        for (const Workplace *place = plan->workplaces; place < plan->workplaces + plan->workplace_count; place++) {
            int32_t *taken = &plan->taken[place->building];
            if (*taken >= place->seats[urgency] || (only_gifted && plan->gifted[place->kind] <= 0))
                continue;
            has_more = true;
            if (*taken > round || !plan->workers)
                continue;
            ++*taken;
            plan->open[place->building]++;
            plan->gifted[place->kind]--;
            plan->workers--;
        }
    }
}

static void make_plan(const Colony *colony, Plan *plan)
{
    EACH_COLONIST (const Colonist, colonist, colony)
        if (gift_of(colonist) != NONE && !keeps_to_pin(colony, colonist))
            plan->gifted[gift_of(colonist)]++;
    for (int32_t i = 0; i < colony->ways.workplace_count; i++) {
        Workplace *place = &plan->workplaces[plan->workplace_count++];
        *place = (Workplace){.building = colony->ways.workplaces[i],
                             .kind = colony->buildings[colony->ways.workplaces[i]].kind};
        needs_rank_seats(colony, &colony->needs, place->building, place->seats);
    }
    for (Urgency urgency = 0; urgency < URGENCIES && plan->workers; urgency++) {
        plan_seats(plan, urgency, true);
        plan_seats(plan, urgency, false);
    }
}

/* An open seat of that kind, or of any for NONE: `job` if it is one, and otherwise the first if they `may_move`. */
static int32_t find_seat(const Colony *colony, const uint8_t open[MAX_BUILDINGS], int32_t job, int32_t kind,
                         bool may_move)
{
    if (job != NONE && open[job] && (kind == NONE || colony->buildings[job].kind == kind))
        return job;
    const uint8_t *workplaces = colony->ways.workplaces;
    for (int32_t i = 0; may_move && i < colony->ways.workplace_count; i++)
        if (open[workplaces[i]] && (kind == NONE || colony->buildings[workplaces[i]].kind == kind))
            return workplaces[i];
    return NONE;
}

static void seat_colonists(Colony *colony, Staffing staffing)
{
    static const struct {
        bool by_gift, may_move;
    } PASSES[] = {{.by_gift = true}, {.by_gift = true, .may_move = true}, {.by_gift = false}, {.may_move = true}};
    uint64_t unseated = 0, gifted = 0;
    for (int32_t slot = 0; slot < colony->colonist_slots; slot++) {
        const Colonist *colonist = &colony->colonists[slot];
        unseated |= (uint64_t)(colonist->id && !keeps_to_pin(colony, colonist)) << slot;
        gifted |= (uint64_t)(gift_of(colonist) != NONE) << slot;
    }
    for (size_t pass = 0; pass < COUNT_OF(PASSES); pass++) {
        for (uint64_t rest = PASSES[pass].by_gift ? unseated & gifted : unseated; rest; rest &= rest - 1) {
            Colonist *colonist = &colony->colonists[__builtin_ctzll(rest)];
            int32_t kind = PASSES[pass].by_gift ? gift_of(colonist) : NONE;
            int32_t seat = find_seat(colony, staffing.open, colonist->job, kind, PASSES[pass].may_move);
            if (seat == NONE)
                continue;
            colonist->job = seat;
            staffing.open[seat]--;
            unseated &= ~(UINT64_C(1) << (colonist - colony->colonists));
        }
    }
    for (; unseated; unseated &= unseated - 1)
        colony->colonists[__builtin_ctzll(unseated)].job = NONE;
}

static void share_out(Colony *colony)
{
    for (int64_t i = 0; i < MIN(colony->staffing_count, MAX_STAFFINGS); i++) {
        if (!needs_equal(&colony->staffings[i].needs, &colony->needs))
            continue;
        seat_colonists(colony, colony->staffings[i]);
        return;
    }
    Plan plan = {0};
    plan.workers = honour_pins(colony, plan.taken);
    if (!colony->rules->jobs_follow_need) {
        even_jobs_share_out(colony, plan.workers, plan.taken);
        return;
    }
    make_plan(colony, &plan);
    Staffing *staffing = &colony->staffings[colony->staffing_count++ % MAX_STAFFINGS];
    staffing->needs = colony->needs;
    memcpy(staffing->open, plan.open, sizeof staffing->open);
    seat_colonists(colony, *staffing);
}

bool jobs_find_other_work(Colony *colony, Colonist *colonist)
{
    if (!colony->rules->jobs_follow_need || keeps_to_pin(colony, colonist))
        return false;
    uint64_t kinds = needs_productive_kinds(colony);
    if (!kinds)
        return false;
    int32_t found = NONE;
    uint8_t staff[MAX_BUILDINGS] = {0};
    EACH_COLONIST (const Colonist, other, colony)
        if (other->job != NONE)
            staff[other->job]++;
    for (int32_t i = 0; i < colony->ways.workplace_count; i++) {
        int32_t slot = colony->ways.workplaces[i];
        const Building *building = &colony->buildings[slot];
        if (kinds >> building->kind & 1 && (found == NONE || building->kind == gift_of(colonist)) &&
            staff[slot] < kind_of(colony, building)->workers && needs_can_work(colony, slot))
            found = slot;
    }
    if (found == NONE)
        return false;
    colonist->job = found;
    colony->needs.is_known = false;
    return true;
}

void jobs_plan_review(Colony *colony)
{
    bool has_work = colony->ways.draining_belts || colony->recruited > colony->departed;
    bool has_reviews = colony->rules->jobs_follow_need && has_work;
    colony->review_due = has_reviews ? (colony->tick / REVIEW_TICKS + 1) * REVIEW_TICKS : INT64_MAX;
}

void jobs_share_out(Colony *colony)
{
    colony->needs = needs_assess(colony);
    colony->staffing_count = 0;
    share_out(colony);
    EACH_COLONIST (Colonist, colonist, colony) {
        colonist->fit.until = colonist->steady_until = 0;
        if (colonist->waiting)
            colonist->due = MIN(colonist->due, colony->tick + 1);
    }
    agenda_rebuild(colony);
    jobs_plan_review(colony);
}

void jobs_review(Colony *colony)
{
    Needs needs = needs_assess(colony);
    if (colony->rules->jobs_follow_need && !needs_equal(&needs, &colony->needs)) {
        colony->needs = needs;
        share_out(colony);
    }
    jobs_plan_review(colony);
}
