#include "game/quarry/progress.h"

const char *const UPGRADE_IDS[UPGRADES + 1] = {"zone", "pedestal", "pick", "haul"};

Value progress_zone(Value config, int64_t zone)
{
    return value_at(value_get(config, "zones"), (size_t)zone - 1);
}

int64_t progress_zones(const Progress *progress)
{
    return 1 + progress->bought[NEXT_ZONE];
}

int64_t progress_pedestals(Value config, const Progress *progress)
{
    Value pedestal = value_get(config, "pedestal");
    return MIN(value_int(pedestal, "first") + progress->bought[PEDESTAL], value_int(pedestal, "most"));
}

static int64_t boosted(Value config, const Progress *progress, Upgrade upgrade, int64_t amount)
{
    Value terms = value_get(config, UPGRADE_IDS[upgrade]);
    Micro boost = ONE + MIN(progress->bought[upgrade], value_int(terms, "most")) * micro_of(value_get(terms, "bonus"));
    return (int64_t)MIN(divide_rounding((Total)amount * boost, ONE), LEDGER_MAX);
}

int64_t progress_damage(Value config, const Progress *progress, int64_t attack)
{
    return boosted(config, progress, PICK, value_int(config, "bare_damage") + attack);
}

int64_t progress_rock_cash(Value config, const Progress *progress, int64_t zone)
{
    return boosted(config, progress, HAUL, value_int(progress_zone(config, zone), "cash"));
}

static int64_t price(Value terms, const char *first, const char *growth, int64_t steps)
{
    return (int64_t)divide_rounding(grown(value_int(terms, first), micro_of(value_get(terms, growth)), steps),
                                    GROWN_UNIT);
}

Offer progress_offer(Value config, const Progress *progress, Upgrade upgrade)
{
    if (upgrade == NEXT_ZONE) {
        Value next = progress_zone(config, progress_zones(progress) + 1);
        return (Offer){
            .sold_out = next.type == VALUE_NULL, .cash = value_int(next, "price"), .rocks = value_int(next, "rocks")};
    }
    Value terms = value_get(config, UPGRADE_IDS[upgrade]);
    int64_t bought = progress->bought[upgrade];
    return (Offer){.sold_out = value_int(terms, "first") + bought >= value_int(terms, "most"),
                   .cash = price(terms, "cash", "cash_growth", bought),
                   .dust = price(terms, "dust", "dust_growth", bought)};
}

int64_t progress_rebirth_cost(Value config, int64_t rebirths)
{
    return price(value_get(config, "rebirth"), "cash", "cash_growth", rebirths);
}
