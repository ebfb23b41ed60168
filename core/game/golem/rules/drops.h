/* What comes out of a rock. */
#pragma once

#include "base/rng.h"
#include "game/golem/rules/rules.h"

typedef struct DropTable {
    Micro chance;
    int64_t rarity_rolls; /* the best of which counts */
    Micro rarities[RARITIES + 1];
    Micro species[MAX_SPECIES]; /* in the order of the rules' */
} DropTable;

DropTable drop_table(const GolemRules *rules, int64_t zone, bool lucky);
/* `event` is the options of `gm.drop_event`. It changes nothing in a zone that it does not list. */
void drop_table_alter(const GolemRules *rules, DropTable *table, int64_t zone, Value event);

/* The chance that a drop is of this rarity. It is for showing: no roll reads it. */
double drop_share(const DropTable *table, int64_t rarity);

bool drop_happens(const DropTable *table, Chance *chance);
/* The float and the species are drawn first, so luck changes neither. */
Genes drop_roll(const GolemRules *rules, const DropTable *table, Chance *chance);

bool roll_under(Chance *chance, Micro probability);
/* An index, by weight. With no weight at all, `count`. */
size_t roll_weighted(Chance *chance, const Micro *weights, size_t count);
/* A seed is an id, and decides all that is rolled from it. */
const char *seed_draw(Arena *arena, Chance *chance);
Chance seed_chance(const char *seed);
