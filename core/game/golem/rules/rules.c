#include "game/golem/rules/rules.h"

#include "base/json.h"
#include "base/rng.h"
#include "base/schema.h"

#include <math.h>

const char *const FINISH_IDS[FINISHES + 1] = {"rustic", "polished", "chrome", "prismatic", "flawless"};

Micro micro_of(Value number)
{
    return llround(value_as_number(number) * (double)ONE);
}

double micro_to_number(Total micro)
{
    return (double)micro / (double)ONE;
}

Total divide_rounding(Total dividend, Total divisor)
{
    return (dividend + divisor / 2) / divisor;
}

Total grown(int64_t first, Micro growth, int64_t steps)
{
    const Total most = (Total)LEDGER_MAX * GROWN_UNIT;
    Total amount = (Total)first * GROWN_UNIT;
    for (int64_t step = 0; step < steps && amount < most; step++)
        amount = divide_rounding(amount * growth, ONE);
    return MIN(amount, most);
}

static Micro micro(Value map, const char *key)
{
    return micro_of(value_get(map, key));
}

static int64_t float_of(Value number)
{
    return (int64_t)divide_rounding(micro_of(number), ONE / FLOAT_MAX);
}

const Species *species_find(const GolemRules *rules, const char *id)
{
    for (size_t i = 0; i < rules->species_count; i++)
        if (text_equal(rules->species[i].id, id))
            return &rules->species[i];
    return NULL;
}

int64_t rarity_find(const GolemRules *rules, const char *id)
{
    for (int64_t rarity = 1; rarity <= RARITIES; rarity++)
        if (text_equal(rules->rarities[rarity].id, id))
            return rarity;
    return 0;
}

static Recipe read_recipe(Arena *arena, const GolemRules *rules, Value fields)
{
    Value parents = value_get(fields, "parents");
    const char *makes = value_text(fields, "makes"), *a = value_as_text(value_at(parents, 0)),
               *b = value_as_text(value_at(parents, 1));
    bool swapped = b && strcmp(a, b) > 0;
    const char *first = swapped ? b : a, *second = swapped ? a : b;
    return (Recipe){.id = arena_format(arena, "%s.%s.%s", makes, first, second ? second : "any"),
                    .makes = species_find(rules, makes),
                    .parents = {a, b},
                    .min_generation = value_int(fields, "min_generation"),
                    .min_rarity = value_int(fields, "min_rarity"),
                    .min_float = float_of(value_get(fields, "min_float")),
                    .bonus = value_int(fields, "bonus"),
                    .ceiling = value_int(fields, "ceiling"),
                    .mutation = value_text(fields, "mutation")};
}

static void read_content(Arena *arena, GolemRules *rules, Value config)
{
    Rarity *rarity = rules->rarities;
    EACH_ITEM (row, value_get(config, "rarities"))
        *++rarity = (Rarity){.id = value_text(*row, "id"),
                             .income = value_int(*row, "income"),
                             .from_zone = value_int(*row, "from_zone"),
                             .dust = value_int(*row, "dust"),
                             .weight = micro(*row, "weight"),
                             .scarcity = micro(*row, "scarcity"),
                             .breed_time = micro(*row, "breed_time")};
    Species *species = ARENA_ARRAY(arena, Species, value_get(config, "species").count);
    EACH_ENTRY (row, value_get(config, "species"))
        species[rules->species_count++] = (Species){.id = row->key,
                                                    .multiplier = micro(row->value, "multiplier"),
                                                    .fertility = micro(row->value, "fertility"),
                                                    .weight = micro(row->value, "weight"),
                                                    .min_rarity = value_int(row->value, "min_rarity")};
    rules->species = species;
    Recipe *recipes = ARENA_ARRAY(arena, Recipe, value_get(config, "recipes").count);
    EACH_ITEM (row, value_get(config, "recipes"))
        recipes[rules->recipe_count++] = read_recipe(arena, rules, *row);
    rules->recipes = recipes;
    rules->mutations = value_get(config, "mutations");
    for (size_t i = 1; i < FINISHES; i++)
        rules->finish_from[i] = float_of(value_get(value_get(config, "finishes"), FINISH_IDS[i]));
}

#define READ(section, field) rules->section.field = micro(value_get(config, #section), #field)
#define READ_WHOLE(section, field, key) rules->section.field = value_int(value_get(config, #section), key)

static void read_breeding(GolemRules *rules, Value config)
{
    READ_WHOLE(breeding, cost, "cost");
    READ_WHOLE(breeding, time_ms, "time");
    READ_WHOLE(breeding, shortest_ms, "shortest");
    READ_WHOLE(breeding, longest_ms, "longest");
    READ_WHOLE(breeding, slots, "slots");
    READ_WHOLE(breeding, crest_slots, "crest_slots");
    READ_WHOLE(breeding, hatches_per_day, "hatches_per_day");
    READ_WHOLE(breeding, most_above_worse, "most_above_worse");
    READ(breeding, time_scale);
    READ(breeding, cost_growth);
    READ(breeding, mixed_cost);
    READ(breeding, float_cost);
    READ(breeding, cooldown);
    READ(breeding, crest_cut);
    READ(breeding, float_spread);
    READ(breeding, better_parent);
    READ(promotion, base);
    READ(promotion, float_bonus);
    READ(promotion, pure);
    READ(promotion, pity);
    READ(promotion, pity_most);
    READ(promotion, most);
    READ(promotion, top_chance);
    READ(promotion, top_float);
    READ(mutation, base);
    READ(mutation, float_bonus);
    READ(mutation, rarity_bonus);
    READ(mutation, pity);
    READ(mutation, pity_most);
    READ_WHOLE(mutation, certain_after, "certain_after");
}

static const char *income_hash(Arena *arena, Value config)
{
    SCRATCH(scratch);
    Value numbers = V_EMPTY_LIST;
    for (const char *const *key = NAMES("rarities", "species", "mutations", "power", "income", "dex"); *key; key++)
        value_push(&scratch, &numbers, value_get(config, *key));
    Value json = json_encode(&scratch, numbers);
    return id_of(arena, json.text, json.count);
}

const GolemRules *golem_rules_read(Arena *arena, Value config)
{
    GolemRules *rules = ARENA_NEW(arena, GolemRules);
    rules->cap = value_int(config, "cap");
    read_content(arena, rules, config);
    read_breeding(rules, config);
    READ(power, floor);
    READ(power, float_bonus);
    READ(power, near_from);
    READ(power, near_share);
    READ(power, anchor_seconds);
    READ(income, upkeep);
    READ(income, away_share);
    READ(income, rebirth_bonus);
    READ_WHOLE(income, away_ms, "away_for");
    rules->income.hash = income_hash(arena, config);
    READ(drops, chance);
    READ(drops, lucky_chance);
    READ(dex, species_bonus);
    READ(dex, most);
    READ(dex, rarity_bonus);
    rules->dex.base_species = value_get(value_get(config, "dex"), "base_species");
    return rules;
}

static Status parse_rarity(Arena *arena, const GolemRules *rules, const char *text, int64_t *rarity)
{
    char *end;
    *rarity = rarity_find(rules, text);
    int64_t number = strtoll(text, &end, 10);
    if (!*rarity && !*end && number >= 1 && number <= RARITIES)
        *rarity = number;
    if (*rarity)
        return OK;
    Guess guess = {text};
    for (int64_t each = 1; each <= RARITIES; each++)
        guess_offer(&guess, rules->rarities[each].id);
    return refusal(arena, "bad_golem", "there is no rarity \"%s\"%s", text, guess_hint(arena, &guess));
}

Status genes_parse(Arena *arena, const GolemRules *rules, const char *text, Genes *genes)
{
    char *rest = arena_text(arena, text), *species = strsep(&rest, ":"), *rarity = strsep(&rest, ":"), *end;
    if (!rest)
        return refusal(arena, "bad_golem", "write a golem as SPECIES:RARITY:FLOAT, such as stone:rare:0.95, not \"%s\"",
                       text);
    if (!species_find(rules, species)) {
        Guess guess = {species};
        for (size_t i = 0; i < rules->species_count; i++)
            guess_offer(&guess, rules->species[i].id);
        return refusal(arena, "bad_golem", "there is no species \"%s\"%s", species, guess_hint(arena, &guess));
    }
    double number = strtod(rest, &end);
    if (end == rest || *end || rest[strspn(rest, "0123456789.")] || number > 1)
        return refusal(arena, "bad_golem", "a float is from 0 to 1, such as 0.95, not \"%s\"", rest);
    *genes = (Genes){species, .float_value = float_of(v_number(number))};
    return parse_rarity(arena, rules, rarity, &genes->rarity);
}
