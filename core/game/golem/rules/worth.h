/* What a golem is worth. All of it is derived, and none stored. */
#pragma once

#include "game/golem/rules/rules.h"

/* None for a species that is gone. */
Micro worth_power(const GolemRules *rules, const Genes *genes);
/* The lowest price, rounded up. It must never reach a client or a script. */
int64_t worth_anchor(const GolemRules *rules, const Genes *genes);
const char *worth_finish(const GolemRules *rules, int64_t float_value);
/* From 0 to 1, with the logarithm of its power. */
double worth_glow(const GolemRules *rules, const Genes *genes);

/* What a player's progress multiplies power by. */
typedef struct Multipliers {
    Micro rebirth, dex;
} Multipliers;

/* `produced` is a map from species to a set of rarities, with bit 1 for the first. */
Multipliers worth_multipliers(const GolemRules *rules, Value produced, int64_t rebirths);
/* What `power` earns at `share` of the full rate, less its upkeep. */
Income worth_income(const GolemRules *rules, Total power, Multipliers multipliers, Micro share);

/* How many cells of the Dex can be reached, and how many of those are in `cells`, a map like `produced`. */
int64_t worth_dex_size(const GolemRules *rules);
int64_t worth_dex_count(const GolemRules *rules, Value cells);
