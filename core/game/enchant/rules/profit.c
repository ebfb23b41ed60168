/* Can a player gain crystals by buying scrolls and enchanting one item until it breaks?
 *
 * At each level they may use any scroll on sale, or stop, so the best strategy is not one curve that could be summed.
 * `worth[level]` is what an item at that level can still earn, net of scrolls. It starts at 0, which is stopping, and
 * each sweep raises it wherever one more attempt would do better (value iteration). Every sweep is thus the worth of
 * some real strategy, so a profit that is found is never false, even if the sweeps end early. */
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
