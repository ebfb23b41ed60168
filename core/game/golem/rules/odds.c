#include "game/golem/rules/odds.h"

static PityCases certain(int64_t breeds)
{
    return (PityCases){.count = 1, .breeds = {breeds}, .chances = {1}};
}

PityOdds odds_of_known_pity(Pity pity)
{
    return (PityOdds){.promotion = certain(pity.promotion), .mutation = certain(pity.mutation)};
}

static double start_chance(const GolemRules *rules, bool better)
{
    return micro_to_number(better ? rules->breeding.better_parent : ONE - rules->breeding.better_parent);
}

/* The chance to start at that parent's rarity and be promoted. */
static double promotion_from(const GolemRules *rules, Pair pair, bool better, int64_t breeds)
{
    int64_t start = breed_start_rarity(rules, pair, better);
    return start_chance(rules, better) *
           micro_to_number(breed_promotion_chance(rules, pair, start, (Pity){.promotion = breeds}));
}

static double promotion_chance(const GolemRules *rules, Pair pair, int64_t breeds)
{
    return promotion_from(rules, pair, false, breeds) + promotion_from(rules, pair, true, breeds);
}

static double mutation_chance(const GolemRules *rules, Pair pair, int64_t breeds)
{
    return micro_to_number(breed_mutation_chance(rules, pair, (Pity){.mutation = breeds}));
}

static void pass_hidden(const GolemRules *rules, PityCases *cases, Pair parents,
                        double (*success_chance)(const GolemRules *, Pair, int64_t))
{
    ASSERT(cases->count <= MAX_EGGS);
    double reset = 0;
    for (size_t i = 0; i < cases->count; i++) {
        double success = cases->chances[i] * success_chance(rules, parents, cases->breeds[i]);
        reset += success;
        cases->chances[i] -= success;
        cases->breeds[i]++;
    }
    cases->breeds[cases->count] = 0;
    cases->chances[cases->count++] = reset;
}

void odds_pass_hidden_egg(const GolemRules *rules, PityOdds *odds, Pair parents)
{
    pass_hidden(rules, &odds->promotion, parents, promotion_chance);
    pass_hidden(rules, &odds->mutation, parents, mutation_chance);
}

/* A pity below `count` was reset by one of those eggs, which the player saw hatch, so using it tells nothing new. */
static void pass_hatched(PityCases *cases, int64_t count, int64_t after)
{
    for (size_t i = 0; i < cases->count; i++)
        cases->breeds[i] += count;
    if (after < count)
        *cases = certain(after);
}

void odds_pass_hatched_eggs(PityOdds *odds, int64_t count, Pity after)
{
    pass_hatched(&odds->promotion, count, after.promotion);
    pass_hatched(&odds->mutation, count, after.mutation);
}

static void add_outcome(ChildOdds *odds, const Recipe *recipe, int64_t rarity, double chance)
{
    odds->rarities[rarity] += chance * (1 - odds->mutation);
    odds->rarities[recipe ? breed_recipe_rarity(recipe, rarity) : rarity] += chance * odds->mutation;
}

ChildOdds odds_of_child(const GolemRules *rules, Pair pair, const PityOdds *pity)
{
    ChildOdds odds = {0};
    const Recipe *recipe = breed_recipe(rules, pair);
    for (size_t i = 0; i < pity->mutation.count; i++)
        odds.mutation += pity->mutation.chances[i] * mutation_chance(rules, pair, pity->mutation.breeds[i]);
    for (int better = 0; better < 2; better++) {
        int64_t start = breed_start_rarity(rules, pair, better);
        double promoted = 0;
        for (size_t i = 0; i < pity->promotion.count; i++)
            promoted += pity->promotion.chances[i] * promotion_from(rules, pair, better, pity->promotion.breeds[i]);
        add_outcome(&odds, recipe, start, start_chance(rules, better) - promoted);
        if (start < RARITIES)
            add_outcome(&odds, recipe, start + 1, promoted);
    }
    return odds;
}
