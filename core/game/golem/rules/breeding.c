#include "game/golem/rules/breeding.h"

#include "game/golem/rules/drops.h"

/* What a child is when it can be of neither parent's species. */
#define PLAIN_SPECIES "stone"

static int64_t higher(Pair pair)
{
    return MAX(pair.a->rarity, pair.b->rarity);
}

static int64_t lower(Pair pair)
{
    return MIN(pair.a->rarity, pair.b->rarity);
}

static Micro mean_float(Pair pair)
{
    return (pair.a->float_value + pair.b->float_value) * (ONE / FLOAT_MAX / 2);
}

static int64_t next_generation(Pair pair)
{
    return MAX(pair.a->generation, pair.b->generation) + 1;
}

static bool is_one_species(Pair pair)
{
    return text_equal(pair.a->species, pair.b->species);
}

BreedTerms breed_terms(const GolemRules *rules, Pair pair, bool crest)
{
    Total cost = grown(rules->breeding.cost, rules->breeding.cost_growth, higher(pair));
    cost = cost * (is_one_species(pair) ? ONE : rules->breeding.mixed_cost) / ONE;
    cost = cost * (ONE + rules->breeding.float_cost * mean_float(pair) / ONE);
    Total time_ms = divide_rounding((Total)rules->breeding.time_ms * rules->rarities[higher(pair)].breed_time, ONE);
    time_ms = MIN(MAX(time_ms, rules->breeding.shortest_ms), rules->breeding.longest_ms);
    time_ms = divide_rounding(time_ms * rules->breeding.time_scale, ONE);
    Total cooldown = time_ms * rules->breeding.cooldown * (ONE - (crest ? rules->breeding.crest_cut : 0));
    return (BreedTerms){.cost = (int64_t)MIN(divide_rounding(cost, (Total)GROWN_UNIT * ONE), LEDGER_MAX),
                        .time_ms = (int64_t)time_ms,
                        .cooldown_ms = (int64_t)divide_rounding(cooldown, (Total)ONE * ONE)};
}

int64_t breed_start_rarity(const GolemRules *rules, Pair pair, bool better)
{
    return better ? MIN(higher(pair), lower(pair) + rules->breeding.most_above_worse) : lower(pair);
}

Micro breed_promotion_chance(const GolemRules *rules, Pair pair, int64_t start_rarity, Pity pity)
{
    if (start_rarity == RARITIES)
        return 0;
    if (start_rarity == RARITIES - 1) {
        Micro worst = MIN(pair.a->float_value, pair.b->float_value) * (ONE / FLOAT_MAX);
        return lower(pair) >= RARITIES - 1 && worst >= rules->promotion.top_float ? rules->promotion.top_chance : 0;
    }
    bool pure = is_one_species(pair) && pair.a->rarity == pair.b->rarity;
    Micro chance = rules->promotion.base + rules->promotion.float_bonus * mean_float(pair) / ONE +
                   (pure ? rules->promotion.pure : 0) +
                   MIN(rules->promotion.pity * pity.promotion, rules->promotion.pity_most);
    return MIN(chance, rules->promotion.most);
}

/* The parents of an egg that was laid earlier may be of a species that has gone since. */
static Micro fertility(const GolemRules *rules, const Genes *parent)
{
    const Species *species = species_find(rules, parent->species);
    return species ? species->fertility : 0;
}

Micro breed_mutation_chance(const GolemRules *rules, Pair pair, Pity pity)
{
    if (pity.mutation >= rules->mutation.certain_after)
        return ONE;
    Micro chance = rules->mutation.base + rules->mutation.float_bonus * mean_float(pair) / ONE +
                   fertility(rules, pair.a) + fertility(rules, pair.b) +
                   rules->mutation.rarity_bonus * (higher(pair) - 1) +
                   MIN(rules->mutation.pity * pity.mutation, rules->mutation.pity_most);
    return MIN(chance, ONE);
}

static bool are_parents(const Recipe *recipe, const Genes *first, const Genes *second)
{
    return text_equal(recipe->parents[0], first->species) &&
           (!recipe->parents[1] || text_equal(recipe->parents[1], second->species));
}

static bool matches(const Recipe *recipe, Pair pair)
{
    return (are_parents(recipe, pair.a, pair.b) || are_parents(recipe, pair.b, pair.a)) &&
           lower(pair) >= MAX(recipe->min_rarity, recipe->makes->min_rarity) &&
           mean_float(pair) >= recipe->min_float * (ONE / FLOAT_MAX) && next_generation(pair) >= recipe->min_generation;
}

const Recipe *breed_recipe(const GolemRules *rules, Pair pair)
{
    const Recipe *best = NULL;
    for (const Recipe *recipe = rules->recipes; recipe < rules->recipes + rules->recipe_count; recipe++)
        if (matches(recipe, pair) && (!best || recipe->makes->multiplier > best->makes->multiplier))
            best = recipe;
    return best;
}

int64_t breed_recipe_rarity(const Recipe *recipe, int64_t rarity)
{
    return MAX(rarity, MIN(rarity + recipe->bonus, recipe->ceiling));
}

static int64_t roll_float(const GolemRules *rules, Pair pair, Chance *chance)
{
    Micro up = (Micro)chance_below(chance, ONE), down = (Micro)chance_below(chance, ONE);
    int64_t fine = mean_float(pair) * ONE + (up - down) * rules->breeding.float_spread;
    return (int64_t)divide_rounding(MIN(MAX(fine, 0), ONE * ONE), ONE * ONE / FLOAT_MAX);
}

static bool may_inherit(const GolemRules *rules, Pair pair, const char *species)
{
    return lower(pair) >= species_find(rules, species)->min_rarity;
}

static const char *roll_inheritance(const GolemRules *rules, Pair pair, Chance *chance)
{
    bool heads = chance_below(chance, 2), ordered = strcmp(pair.a->species, pair.b->species) < 0;
    const char *first = (heads == ordered ? pair.a : pair.b)->species,
               *other = (heads == ordered ? pair.b : pair.a)->species;
    if (may_inherit(rules, pair, first))
        return first;
    return may_inherit(rules, pair, other) ? other : PLAIN_SPECIES;
}

static void mutate(const GolemRules *rules, Pair pair, Child *child, Chance *chance)
{
    Genes *genes = &child->genes;
    const Recipe *recipe = child->recipe = breed_recipe(rules, pair);
    if (recipe) {
        genes->species = recipe->makes->id;
        genes->mutation = recipe->mutation;
        genes->rarity = breed_recipe_rarity(recipe, genes->rarity);
        return;
    }
    Micro weights[MAX_SPECIES] = {0};
    for (size_t i = 0; i < rules->species_count; i++) {
        const Species *species = &rules->species[i];
        bool is_parents = text_equal(species->id, pair.a->species) || text_equal(species->id, pair.b->species);
        weights[i] = is_parents ? 0 : species->weight;
    }
    size_t stranger = roll_weighted(chance, weights, rules->species_count);
    if (stranger < rules->species_count)
        genes->species = rules->species[stranger].id;
}

Child breed_roll(const GolemRules *rules, Pair pair, Pity *pity, Chance *chance)
{
    Child child = {.genes.generation = next_generation(pair)};
    child.genes.float_value = roll_float(rules, pair, chance);
    int64_t start = breed_start_rarity(rules, pair, roll_under(chance, rules->breeding.better_parent));
    child.promoted = roll_under(chance, breed_promotion_chance(rules, pair, start, *pity));
    child.genes.rarity = start + child.promoted;
    child.mutated = roll_under(chance, breed_mutation_chance(rules, pair, *pity));
    child.genes.species = roll_inheritance(rules, pair, chance);
    if (child.mutated)
        mutate(rules, pair, &child, chance);
    *pity = (Pity){child.promoted ? 0 : pity->promotion + 1, child.mutated ? 0 : pity->mutation + 1};
    return child;
}
