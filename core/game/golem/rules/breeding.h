/* Breeding. Both parents are of species that exist, and their order never matters. Nothing that can be bought is an
 * input to the child. */
#pragma once

#include "base/rng.h"
#include "game/golem/rules/rules.h"

typedef struct Pair {
    const Genes *a, *b;
} Pair;

/* A player's breeds since the last success of each kind. */
typedef struct Pity {
    int64_t promotion, mutation;
} Pity;

typedef struct BreedTerms {
    int64_t cost, time_ms, cooldown_ms;
} BreedTerms;

typedef struct Child {
    Genes genes;
    bool promoted, mutated;
    const Recipe *recipe; /* that made it, or NULL */
} Child;

BreedTerms breed_terms(const GolemRules *rules, Pair pair, bool crest);
/* Where the child's rarity starts: at the better parent's, within the limit, or else at the worse one's. */
int64_t breed_start_rarity(const GolemRules *rules, Pair pair, bool better);
Micro breed_promotion_chance(const GolemRules *rules, Pair pair, int64_t start_rarity, Pity pity);
Micro breed_mutation_chance(const GolemRules *rules, Pair pair, Pity pity);
/* What a mutation would follow, or NULL. */
const Recipe *breed_recipe(const GolemRules *rules, Pair pair);
/* What that recipe raises a rarity to. */
int64_t breed_recipe_rarity(const Recipe *recipe, int64_t rarity);
/* Rolls the child and advances `pity`. The caller has checked that they may breed. */
Child breed_roll(const GolemRules *rules, Pair pair, Pity *pity, Chance *chance);
