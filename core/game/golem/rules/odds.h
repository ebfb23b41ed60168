/* The odds of a child, given all that its breeder knows. They are for showing: no roll reads them.
 *
 * A player's pities move when an egg is laid, and would tell what is in it. So while eggs are unhatched, each pity is
 * kept as the values that it may have, with the chance of each, and the odds are averaged over those. The two pities
 * are independent, since neither roll reads the other's counter or result. */
#pragma once

#include "game/golem/rules/breeding.h"

/* Each hidden egg adds one value: 0, for the case that it succeeded. */
typedef struct PityCases {
    size_t count;
    int64_t breeds[MAX_EGGS + 1];
    double chances[MAX_EGGS + 1];
} PityCases;

typedef struct PityOdds {
    PityCases promotion, mutation;
} PityOdds;

typedef struct ChildOdds {
    double rarities[RARITIES + 1], mutation;
} ChildOdds;

PityOdds odds_of_known_pity(Pity pity);
/* Goes past an unhatched egg of those parents. */
void odds_pass_hidden_egg(const GolemRules *rules, PityOdds *odds, Pair parents);
/* Goes past `count` eggs that were laid later but have hatched already. `after` is the true pity after the last. */
void odds_pass_hatched_eggs(PityOdds *odds, int64_t count, Pity after);
/* With a recipe's bonus, whether the player has discovered the recipe or not. */
ChildOdds odds_of_child(const GolemRules *rules, Pair pair, const PityOdds *pity);
