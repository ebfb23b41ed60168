#include "game/golem/tools.h"

#include "base/display.h"
#include "game/golem/content.h"
#include "game/golem/drop_events.h"
#include "game/golem/rules/breeding.h"
#include "game/golem/rules/worth.h"
#include "game/golem/saves.h"
#include "kernel/subcommand/invocation.h"
#include "kernel/time/time.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { PROGRESS_EVERY = 1 << 23 };

typedef struct Census {
    int64_t count, floats, rarities[RARITIES + 1], species[MAX_SPECIES];
} Census;

static Status read_genes(Invocation *invocation, const GolemRules *rules, const char *option, Genes *genes)
{
    Status status = genes_parse(invocation->arena, rules, value_text(invocation->options, option), genes);
    return status.error ? refusal(invocation->arena, "usage", "%s", status.error->message) : OK;
}

static void show_progress(int64_t done, int64_t total)
{
    if (done && done % PROGRESS_EVERY == 0 && isatty(STDERR_FILENO))
        fprintf(stderr, "%d%%\r", (int)(done * 100 / total));
}

static void count(const GolemRules *rules, Census *census, Genes genes)
{
    census->count++;
    census->floats += genes.float_value;
    census->rarities[genes.rarity]++;
    census->species[species_find(rules, genes.species) - rules->species]++;
}

static void tally(Invocation *invocation, Value *counts, const char *id, int64_t count, int64_t total)
{
    if (!count)
        return;
    value_add(invocation->arena, counts, id, v_int(count));
    buffer_format(&invocation->text, "  %-14s %12" PRId64 " %9.4f%%\n", id, count,
                  100.0 * (double)count / (double)total);
}

static Status report(Invocation *invocation, const GolemRules *rules, const Census *census, Value head)
{
    Arena *arena = invocation->arena;
    Value result = value_copy(arena, head), rarities = V_EMPTY_MAP, species = V_EMPTY_MAP;
    value_add(
        arena, &result, "mean_float",
        v_number(micro_to_number(divide_rounding((Total)census->floats * (ONE / FLOAT_MAX), MAX(census->count, 1)))));
    display(&invocation->text, result);
    buffer_format(&invocation->text, "rarity:\n");
    for (size_t rarity = 1; rarity <= RARITIES; rarity++)
        tally(invocation, &rarities, rules->rarities[rarity].id, census->rarities[rarity], census->count);
    buffer_format(&invocation->text, "species:\n");
    for (size_t i = 0; i < rules->species_count; i++)
        tally(invocation, &species, rules->species[i].id, census->species[i], census->count);
    value_add(arena, &result, "rarity", rarities);
    value_add(arena, &result, "species", species);
    invocation->result = result;
    return OK;
}

static Status appraise(Invocation *invocation, const Version *version)
{
    const GolemRules *rules = golem_rules(version);
    Genes genes;
    TRY(read_genes(invocation, rules, "golem", &genes));
    Micro power = worth_power(rules, &genes);
    Income income = worth_income(rules, power, (Multipliers){ONE, ONE}, ONE);
    invocation->result = value_copy(invocation->arena, V_MAP({"power", v_number(micro_to_number(power))},
                                                             {"finish", v_text(worth_finish(rules, genes.float_value))},
                                                             {"income", v_number(micro_to_number(income.net))},
                                                             {"price_anchor", v_int(worth_anchor(rules, &genes))},
                                                             {"dust", v_int(rules->rarities[genes.rarity].dust)}));
    display(&invocation->text, invocation->result);
    return OK;
}

static Status break_rocks(Invocation *invocation, const Version *version)
{
    const GolemRules *rules = golem_rules(version);
    Value options = invocation->options;
    int64_t zone = value_int(options, "zone"), rocks = value_int(options, "rocks");
    bool lucky = value_bool(options, "luck");
    DropTable table =
        value_has(options, "at")
            ? drop_events_table(version, &(Calendar){0}, time_from_script(value_get(options, "at")), zone, lucky)
            : drop_table(rules, zone, lucky);
    Chance chance = chance_seeded((uint64_t)value_int(options, "seed"));
    Census census = {0};
    for (int64_t rock = 0; rock < rocks; rock++) {
        if (drop_happens(&table, &chance))
            count(rules, &census, drop_roll(rules, &table, &chance));
        show_progress(rock, rocks);
    }
    return report(invocation, rules, &census, V_MAP({"drops", v_int(census.count)}));
}

static Status breed_many(Invocation *invocation, const Version *version)
{
    const GolemRules *rules = golem_rules(version);
    Genes a, b;
    TRY(read_genes(invocation, rules, "a", &a));
    TRY(read_genes(invocation, rules, "b", &b));
    a.generation = b.generation = value_int(invocation->options, "generation");
    Chance chance = chance_seeded((uint64_t)value_int(invocation->options, "seed"));
    Census census = {0};
    int64_t mutations = 0, promotions = 0, breeds = value_int(invocation->options, "count");
    while (census.count < breeds) {
        Child child = breed_roll(rules, (Pair){&a, &b}, &(Pity){0}, &chance);
        mutations += child.mutated;
        promotions += child.promoted;
        count(rules, &census, child.genes);
        show_progress(census.count, breeds);
    }
    BreedTerms terms = breed_terms(rules, (Pair){&a, &b}, false);
    return report(invocation, rules, &census,
                  V_MAP({"cost", v_int(terms.cost)}, {"seconds", time_to_script(terms.time_ms)},
                        {"cooldown", time_to_script(terms.cooldown_ms)}, {"mutations", v_int(mutations)},
                        {"promotions", v_int(promotions)}));
}

static Status value(Invocation *invocation)
{
    return invocation_read_version(invocation, "golem", appraise);
}

static Status drops(Invocation *invocation)
{
    return invocation_read_version(invocation, "golem", break_rocks);
}

static Status breed(Invocation *invocation)
{
    return invocation_read_version(invocation, "golem", breed_many);
}

const Subcommand GOLEM_TOOLS[] = {
    {"golem value", "What one golem is worth.", value,
     FIELDS({"golem", SCHEMA_LINE, "As in stone:rare:0.95.", .max = 100, .positional = true,
             .type_name = "SPECIES:RARITY:FLOAT"})},
    {"golem drops", "Breaks rocks, and counts what comes out.", drops,
     FIELDS({"rocks", SCHEMA_INT, "How many.", 1, 1e10, DEFAULT_INT(1000000), .type_name = "N"},
            {"zone", SCHEMA_INT, "Where.", 1, ZONES, DEFAULT_INT(1), .type_name = "Z"},
            {"luck", SCHEMA_BOOL, "With Hunter's Luck.", .optional = true},
            {"at", SCRIPT_TIME, .doc = "With the events that run at this time, in seconds since 1970.",
             .optional = true, .type_name = "TIME"},
            SEED_OPTION)},
    {"golem breed", "Breeds one pair many times, each time with no pity, and counts the children.", breed,
     FIELDS({"a", SCHEMA_LINE, "A parent, as in magma:rare:0.5.", .max = 100, .positional = true},
            {"b", SCHEMA_LINE, "The other.", .max = 100, .positional = true},
            {"count", SCHEMA_INT, "How many times.", 1, 1e9, DEFAULT_INT(100000), .type_name = "N"},
            {"generation", SCHEMA_INT, "Of the parents.", 0, 1e6, DEFAULT_INT(0), .type_name = "N"}, SEED_OPTION)},
    {"golem import", "Gives a player what is in a version 1 save, on the server that is using --data.",
     saves_import_file,
     FIELDS({"player", SCHEMA_LINE, "A name or an id.", .max = 100, .positional = true},
            {"file", SCHEMA_TEXT, "The save.", .positional = true})},
    {NULL},
};
