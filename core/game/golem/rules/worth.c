#include "game/golem/rules/worth.h"

#include <math.h>

/* Power is worked out in millionths of millionths, so that the anchor rounds up from the exact figure. */
static Total fine_power(const GolemRules *rules, const Genes *genes)
{
    const Species *species = species_find(rules, genes->species);
    if (!species)
        return 0;
    const Rarity *rarity = &rules->rarities[genes->rarity];
    Micro f = genes->float_value * (ONE / FLOAT_MAX);
    Total base = (Total)rarity->income * (rules->power.floor * ONE + rules->power.float_bonus * f);
    if (f > rules->power.near_from && genes->rarity < RARITIES)
        base += (Total)MAX(rarity[1].income - rarity->income, 0) * (f - rules->power.near_from) *
                rules->power.near_share * ONE / (ONE - rules->power.near_from);
    Value mutation = genes->mutation ? value_get(rules->mutations, genes->mutation) : V_NULL;
    return base * species->multiplier / ONE * (mutation.type == VALUE_NULL ? ONE : micro_of(mutation)) / ONE;
}

Micro worth_power(const GolemRules *rules, const Genes *genes)
{
    return (Micro)MIN(divide_rounding(fine_power(rules, genes), ONE), INT64_MAX);
}

int64_t worth_anchor(const GolemRules *rules, const Genes *genes)
{
    Total price =
        fine_power(rules, genes) * rules->rarities[genes->rarity].scarcity / ONE * (rules->power.anchor_seconds / ONE);
    return (int64_t)MIN((price + ONE * ONE - 1) / (ONE * ONE), LEDGER_MAX);
}

const char *worth_finish(const GolemRules *rules, int64_t float_value)
{
    size_t finish = FINISHES - 1;
    while (float_value < rules->finish_from[finish])
        finish--;
    return FINISH_IDS[finish];
}

double worth_glow(const GolemRules *rules, const Genes *genes)
{
    double share = log1p(micro_to_number(worth_power(rules, genes))) / log1p((double)rules->rarities[RARITIES].income);
    return round(MIN(share, 1) * 100) / 100;
}

static int64_t count_bits(int64_t bits)
{
    return __builtin_popcountll((unsigned long long)bits);
}

Multipliers worth_multipliers(const GolemRules *rules, Value produced, int64_t rebirths)
{
    int64_t complete = rules->dex.base_species.count ? -1 : 0;
    EACH_ITEM (species, rules->dex.base_species)
        complete &= value_int(produced, species->text);
    return (Multipliers){ONE + rebirths * rules->income.rebirth_bonus + count_bits(complete) * rules->dex.rarity_bonus,
                         MIN(ONE + produced.count * rules->dex.species_bonus, rules->dex.most)};
}

Income worth_income(const GolemRules *rules, Total power, Multipliers multipliers, Micro share)
{
    Total gross = power * multipliers.rebirth / ONE * multipliers.dex / ONE * share / ONE;
    Total net = divide_rounding(gross * (ONE - rules->income.upkeep), ONE);
    return (Income){.net = net, .toll = gross - net, .faucet = "golem.income", .sink = "golem.upkeep"};
}

static int64_t reachable(const Species *species)
{
    return (INT64_C(2) << RARITIES) - (INT64_C(1) << species->min_rarity);
}

int64_t worth_dex_size(const GolemRules *rules)
{
    int64_t count = 0;
    for (size_t i = 0; i < rules->species_count; i++)
        count += count_bits(reachable(&rules->species[i]));
    return count;
}

int64_t worth_dex_count(const GolemRules *rules, Value cells)
{
    int64_t count = 0;
    for (size_t i = 0; i < rules->species_count; i++)
        count += count_bits(reachable(&rules->species[i]) & value_int(cells, rules->species[i].id));
    return count;
}
