/* Value iteration from zero: each sweep is the worth of some real strategy, so a profit that is found is
 * never false. */
#include "game/enchant/rules/profit.h"

enum { MAX_SWEEPS = 500 };

static const double SETTLED = 1e-6;

static double worth_of_trying(const Design *design, const Odds *odds, int64_t price, const double *worth)
{
    double success = (double)odds->chance / CERTAIN;
    if (odds->on_failure == odds->level)
        return odds->chance ? worth[odds->on_success] - (double)price / success : 0;
    double on_failure =
        odds->on_failure == DESTROYED ? (double)design_crystals(design, odds->level) : worth[odds->on_failure];
    return success * worth[odds->on_success] + (1 - success) * on_failure - (double)price;
}

Profit profit_of(const Design *design, const PricedScroll *offers, size_t count, int32_t multiplier)
{
    double worth[LEVEL_LIMIT + 1] = {0};
    Profit profit = {0};
    bool changed = count;
    for (int sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
        changed = false;
        for (int level = offers->scroll->server_cap - 1; level >= 0; level--) {
            for (const PricedScroll *offer = offers; offer < offers + count; offer++) {
                Odds odds;
                if (!scroll_odds(offer->scroll, design->kind, level, multiplier, &odds))
                    continue;
                double tried = worth_of_trying(design, &odds, offer->price, worth);
                if (tried <= worth[level] + SETTLED)
                    continue;
                worth[level] = tried;
                changed = true;
                profit = level ? profit : (Profit){tried, offer};
            }
        }
    }
    return profit;
}
