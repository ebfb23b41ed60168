/* The golems' numbers and content, as the other rules in this folder read them. All of the folder is pure: no store,
 * no clock, no Lua, and no floating point in a rule once the config has been read. */
#pragma once

#include "base/text.h"
#include "store/ledger.h"

enum {
    RARITIES = 10,        /* numbered from 1 */
    DROPPED_RARITIES = 6, /* the rest are bred only */
    FLOAT_MAX = 10000,
    FINISHES = 5,
    ZONES = 4,
    MAX_EGGS = 12, /* of one player */
    MAX_SPECIES = 256,
    MAX_RECIPES = 1024,
};

/* A fraction, in millionths. */
typedef int64_t Micro;
#define ONE INT64_C(1000000)

/* What a golem is born with. */
typedef struct Genes {
    const char *species;
    int64_t rarity, float_value, generation;
    const char *mutation; /* or NULL */
} Genes;

typedef struct Rarity {
    const char *id;
    int64_t income, from_zone, dust;
    Micro weight, scarcity, breed_time;
} Rarity;

typedef struct Species {
    const char *id;
    Micro multiplier, fertility;
    Micro weight;       /* none for a secret one */
    int64_t min_rarity; /* of the lower parent, for a child to be of it */
} Species;

typedef struct Recipe {
    const char *id; /* such as "steam.magma.tide" */
    const Species *makes;
    const char *parents[2]; /* the second is NULL for any */
    int64_t min_generation, min_rarity, min_float, bonus, ceiling;
    const char *mutation;
} Recipe;

typedef struct GolemRules {
    int64_t cap;
    Rarity rarities[RARITIES + 1];
    const Species *species;
    const Recipe *recipes;
    size_t species_count, recipe_count;
    Value mutations; /* id → multiplier */
    int64_t finish_from[FINISHES];
    struct {
        Micro floor, float_bonus, near_from, near_share, anchor_seconds;
    } power;
    struct {
        Micro upkeep, away_share, rebirth_bonus;
        int64_t away_ms;
        const char *hash; /* of every number that an income depends on */
    } income;
    struct {
        Micro chance, lucky_chance;
    } drops;
    struct {
        int64_t cost, time_ms, shortest_ms, longest_ms, slots, crest_slots, hatches_per_day, most_above_worse;
        Micro time_scale, cost_growth, mixed_cost, float_cost, cooldown, crest_cut, float_spread, better_parent;
    } breeding;
    struct {
        Micro base, float_bonus, pure, pity, pity_most, most, top_chance, top_float;
    } promotion;
    struct {
        Micro base, float_bonus, rarity_bonus, pity, pity_most;
        int64_t certain_after;
    } mutation;
    struct {
        Micro species_bonus, most, rarity_bonus;
        Value base_species;
    } dex;
} GolemRules;

/* Ends in NULL. */
extern const char *const FINISH_IDS[FINISHES + 1];

/* `config` has been checked, and so have the names in it. The result borrows from it. */
const GolemRules *golem_rules_read(Arena *arena, Value config);

/* NULL if there is none. */
const Species *species_find(const GolemRules *rules, const char *id);
/* 0 if there is none. */
int64_t rarity_find(const GolemRules *rules, const char *id);
/* Reads "stone:rare:0.95". Refuses with `bad_golem`. */
Status genes_parse(Arena *arena, const GolemRules *rules, const char *text, Genes *genes);

Micro micro_of(Value number);
double micro_to_number(Total micro);
/* Rounds half up. Neither is negative. */
Total divide_rounding(Total dividend, Total divisor);
/* `first` times `growth`, `steps` times over, in units of GROWN_UNIT; it stops at LEDGER_MAX wholes. */
#define GROWN_UNIT INT64_C(10000000000)
Total grown(int64_t first, Micro growth, int64_t steps);
