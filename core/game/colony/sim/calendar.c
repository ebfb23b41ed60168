#include "game/colony/sim/calendar.h"

#include "game/colony/sim/battle.h"
#include "game/colony/sim/caravans.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/repeat.h"

/* Give or take one part in `parts`. */
static int64_t about(Colony *colony, int64_t ticks, int64_t parts)
{
    return ticks - ticks / parts + (int64_t)rng_below(&colony->rng, (uint64_t)(2 * (ticks / parts) + 1));
}

static void plan_season(Colony *colony)
{
    const Rules *rules = colony->rules;
    int64_t summer_ticks = MAX(rules->winter_every_ticks - rules->winter_ticks, 1);
    colony->season_ends_at =
        colony->tick + (colony->winter ? MAX(rules->winter_ticks, 1) : about(colony, summer_ticks, 20));
}

static void plan_raid(Colony *colony, int64_t at)
{
    colony->raid_at = colony->raid_planned_at = at;
    colony->raid_warned = false;
}

void calendar_start(Colony *colony)
{
    plan_season(colony);
    plan_raid(colony, colony->tick + colony->rules->first_raid_ticks);
}

static int64_t winter_warning_due(const Colony *colony)
{
    bool is_owed = !colony->winter && !colony->winter_warned && colony->rules->winter_notice_ticks;
    return is_owed ? colony->season_ends_at - colony->rules->winter_notice_ticks : INT64_MAX;
}

void calendar_rebuild(Colony *colony)
{
    int64_t raid_due = colony->raid_at - (colony->raid_warned ? 0 : colony->rules->raid_notice_ticks);
    int64_t guests_due = guests_watch(colony), due = MIN(MIN(colony->season_ends_at, raid_due), guests_due);
    due = MIN(due, MIN(winter_warning_due(colony), caravans_due(colony)));
    colony->calendar_due = MAX(colony->battle->goblin_count ? 0 : due, colony->tick + 1);
}

static void run_raids(Colony *colony)
{
    const Rules *rules = colony->rules;
    if (colony->battle->goblin_count) {
        if (battle_step(colony))
            return;
        /* Counting from the plan, so that calling raids early makes them no more frequent. */
        plan_raid(colony, MAX(colony->raid_planned_at + about(colony, rules->raid_every_ticks, 6),
                              colony->tick + 1 + rules->raid_notice_ticks));
        jobs_review(colony);
    } else if (!colony->raid_warned && colony->tick >= colony->raid_at - rules->raid_notice_ticks) {
        colony->raid_warned = true;
        colony_report(colony, (News){NEWS_WARNING, battle_size(colony)});
    } else if (colony->tick >= colony->raid_at) {
        battle_begin(colony);
    }
}

void calendar_run(Colony *colony)
{
    repeat_forbid(colony);
    if (colony->tick >= colony->season_ends_at) {
        colony->winter = !colony->winter;
        colony->winters += colony->winter;
        colony->winter_warned = false;
        plan_season(colony);
        colony_report(colony, (News){colony->winter ? NEWS_WINTER : NEWS_SPRING});
        jobs_share_out(colony);
    }
    if (colony->tick >= winter_warning_due(colony)) {
        colony->winter_warned = true;
        colony_report(colony, (News){NEWS_WINTER_NEAR});
    }
    run_raids(colony);
    caravans_review(colony);
    guests_review(colony);
    calendar_rebuild(colony);
}

Status calendar_call_raid(Arena *arena, Colony *colony, Value input)
{
    int64_t at = colony->tick + colony->rules->raid_call_ticks;
    if (colony->battle->goblin_count || colony->raid_at <= at)
        return refusal(arena, "raid_coming", "The goblins are on their way already.");
    if (colony->raid_planned_at - colony->tick > colony->rules->raid_every_ticks)
        return refusal(arena, "raid_far_off", "The next raid is too far off to call.");
    colony->raid_at = at;
    colony->raid_warned = true;
    colony_report(colony, (News){NEWS_WARNING, battle_size(colony)});
    return OK;
}
