#include "game/colony/sim/fit.h"

/* A walk of 12 tiles over grass, or 24 by road. */
enum { FAR_DISTANCE = 240 };

bool fit_wears(const Colony *colony, const Colonist *colonist, int32_t worn)
{
    return colony->worn_until[colonist - colony->colonists][worn] > colonist->seen_at &&
           (colony->winter || !colony->rules->resources[colony->wearables[worn]].worn_in_winter);
}

static bool has_workmate(const Colony *colony, const Colonist *colonist, bool kindred)
{
    EACH_COLONIST (const Colonist, other, colony)
        if (other->job == colonist->job && other != colonist && (!kindred || other->fit.quirk == colonist->fit.quirk))
            return colonist->job != NONE;
    return false;
}

static bool works_far_out(const Colony *colony, const Colonist *colonist)
{
    int32_t stand = colonist->job == NONE ? NONE : colony->ways.access[colonist->job].stand;
    return stand != NONE && colony->ways.access[colonist->job].distance >= FAR_DISTANCE;
}

static bool is_occasion(const Colony *colony, const Colonist *colonist, Occasion when, bool is_equipped)
{
    switch (when) {
    case AT_NIGHT:
    case BY_DAY:
        return colony_is_night(colony, colony->tick) == (when == AT_NIGHT);
    case IN_COMPANY:
    case ALONE:
        return has_workmate(colony, colonist, false) == (when == IN_COMPANY);
    case WITH_KINDRED:
        return has_workmate(colony, colonist, true);
    case IN_WINTER:
    case IN_SUMMER:
        return colony->winter == (when == IN_WINTER);
    case FAR_OUT:
    case NEAR_HOME:
        return works_far_out(colony, colonist) == (when == FAR_OUT);
    case WHEN_EQUIPPED:
        return is_equipped;
    case BEFORE_A_RAID:
        return colony->raid_warned;
    default:
        return colony->trade.leaves_at != 0;
    }
}

/* Rates multiply, within the range that one may have. */
static int32_t times(int32_t percent, int32_t by)
{
    return MAX(MIN(percent * by / 100, 400), 25);
}

static inline Pace combine(Pace pace, Pace with)
{
    return (Pace){times(pace.work, with.work), times(pace.walk, with.walk), times(pace.appetite, with.appetite)};
}

static void set_mood(Colony *colony, Colonist *colonist, bool is_up)
{
    if (is_up && !colonist->fit.is_up && colony->tick >= colony->quirk_news_at) {
        colony->quirk_news_at = colony->tick + colony->rules->quirk_news_ticks;
        colony_report(colony, (News){NEWS_QUIRK, (int32_t)(colonist - colony->colonists), .person = colonist->id});
    }
    colonist->fit.is_up = is_up;
}

void fit_review(Colony *colony, Colonist *colonist)
{
    Fit *fit = &colonist->fit;
    Pace pace = {100, 100, 100};
    bool is_equipped = false;
    for (int32_t worn = 0; worn < colony->wearable_count; worn++) {
        const ResourceKind *kind = &colony->rules->resources[colony->wearables[worn]];
        int32_t *stock = &colony->resources[colony->wearables[worn]].stock;
        int64_t *until = &colony->worn_until[colonist - colony->colonists][worn];
        if (*stock && *until <= colony->tick && (kind->worn_in_winter ? colony->winter : !colonist->waiting)) {
            --*stock;
            *until = colony->tick + kind->wear_ticks;
        }
        if (!fit_wears(colony, colonist, worn))
            continue;
        pace = combine(pace, kind->pace);
        is_equipped |= !kind->worn_in_winter;
    }
    if (fit->quirk) {
        const Quirk *quirk = &colony->rules->quirks[fit->quirk - 1];
        set_mood(colony, colonist, is_occasion(colony, colonist, quirk->when, is_equipped));
        pace = combine(pace, fit->is_up ? quirk->up : quirk->down);
    }
    const Nature *nature = &colonist->nature;
    fit->work_time_percent = 100 * 100 / pace.work - 100;
    fit->walk_time_percent = MAX(nature->walk_time_percent * 100 / pace.walk, 1) - nature->walk_time_percent;
    fit->meal_percent = MAX(nature->meal_percent * 100 / pace.appetite, 1) - nature->meal_percent;
    fit->until = (colony->tick / colony->rules->refit_ticks + 1) * colony->rules->refit_ticks;
}
