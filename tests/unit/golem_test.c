/* The golems' rules, on the shipped config. Every expected number is worked out from docs/golems.md. */
#include "base/compose.h"
#include "cli/systems.h"
#include "game/golem/content.h"
#include "game/golem/rules/breeding.h"
#include "game/golem/rules/drops.h"
#include "game/golem/rules/odds.h"
#include "game/golem/rules/worth.h"
#include "game/systems.h"
#include "kernel/version/build.h"
#include "unit.h"

#include <math.h>

enum { ROLLS = 200000 };

static Version *shipped;
static const GolemRules *rules;

static Genes *genes(Arena *arena, const char *text)
{
    Genes *parsed = ARENA_NEW(arena, Genes);
    assert_ok(genes_parse(arena, rules, text, parsed));
    return parsed;
}

#define G(text) genes(ARENA, text)
#define PAIR(a, b) ((Pair){G(a), G(b)})

/* Within four standard deviations. */
static bool fits_odds(int64_t count, double trials, double chance)
{
    return fabs((double)count / trials - chance) <= 4 * sqrt(chance * (1 - chance) / trials);
}

#define assert_odds(count, trials, chance) assert_true(fits_odds(count, trials, chance))

typedef struct Brood {
    int64_t promoted, mutated, rarities[RARITIES + 1], species[MAX_SPECIES], least_float, most_float, floats;
} Brood;

#define OF_SPECIES(counts, id) (counts)[species_find(rules, id) - rules->species]

static Brood brood(Pair pair, Pity pity, int64_t count)
{
    Chance chance = chance_seeded(7);
    Brood all = {.least_float = FLOAT_MAX};
    while (count--) {
        Pity fresh = pity;
        Child child = breed_roll(rules, pair, &fresh, &chance);
        all.promoted += child.promoted;
        all.mutated += child.mutated;
        all.rarities[child.genes.rarity]++;
        OF_SPECIES(all.species, child.genes.species)++;
        all.floats += child.genes.float_value;
        all.least_float = MIN(all.least_float, child.genes.float_value);
        all.most_float = MAX(all.most_float, child.genes.float_value);
    }
    return all;
}

static const Pity SURE_MUTATION = {0, 40};

TEST(each_rarity_has_its_row_of_the_table)
{
    static const char *const ROWS[] = {"common #9AA0A6 1 1000 1 1",         "uncommon #4CAF50 6 420 1 1.4",
                                       "rare #2F7BE5 30 150 1.1 2",         "epic #9B59B6 150 48 1.25 3",
                                       "legendary #F2B233 750 14 1.5 4.5",  "mythic #E8554E 3800 4 2 7",
                                       "ancient #16C0A8 19000 0 2.6 11",    "relic #FF7A2F 95000 0 3.4 18",
                                       "celestial #62E8FF 480000 0 4.5 30", "primordial rainbow 2400000 0 6 48"};
    for (int64_t i = 1; i <= RARITIES; i++) {
        const Rarity *rarity = &rules->rarities[i];
        Value row = content_rarity(shipped, i);
        assert_string_equal(arena_format(ARENA, "%s %s %d %g %g %g", rarity->id,
                                         value_bool(row, "rainbow") ? "rainbow" : value_text(row, "color"),
                                         (int)rarity->income, micro_to_number(rarity->weight),
                                         micro_to_number(rarity->scarcity), micro_to_number(rarity->breed_time)),
                            ROWS[i - 1]);
    }
}

TEST(power_anchor_and_finish_follow_the_float)
{
    static const struct {
        const char *golem;
        Micro power;
    } POWERS[] = {
        {"stone:rare:0.05", 24750000},       {"stone:rare:0.5", 31500000},       {"stone:rare:0.95", 54000000},
        {"stone:epic:0.05", 123750000},      {"stone:epic:0.5", 157500000},      {"stone:epic:0.95", 270000000},
        {"stone:legendary:0.05", 618750000}, {"stone:legendary:0.5", 787500000}, {"stone:legendary:0.95", 1356562500},
        {"stone:rare:0.92", 37800000},       {"stone:mythic:0.4", 3800 * ONE},   {"stone:primordial:1", 3120000 * ONE}};
    for (size_t i = 0; i < COUNT_OF(POWERS); i++)
        assert_int_equal(worth_power(rules, G(POWERS[i].golem)), POWERS[i].power);
    assert_int_equal(worth_power(rules, &(Genes){"genesis", 10, 4000, .mutation = "genesis"}), 3432000 * ONE);
    assert_int_equal(worth_anchor(rules, G("stone:rare:0.95")), 106920);
    assert_int_equal(worth_anchor(rules, G("stone:common:0.0001")), 1441);

    static const int64_t EDGES[] = {2000, 4500, 7200, 9200};
    static const char *const WORDS[] = {"rustic", "polished", "chrome", "prismatic", "flawless"};
    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        assert_string_equal(worth_finish(rules, EDGES[i] - 1), WORDS[i]);
        assert_string_equal(worth_finish(rules, EDGES[i]), WORDS[i + 1]);
    }
}

TEST(the_dex_has_311_cells_and_its_bonuses_are_capped)
{
    assert_int_equal(rules->species_count, 33);
    assert_int_equal(rules->cap, 200);
    assert_int_equal(worth_dex_size(rules), 311);
    Value produced = V_EMPTY_MAP;
    EACH_ITEM (species, rules->dex.base_species) {
        assert_int_equal(worth_multipliers(rules, produced, 0).dex, ONE + produced.count * 10000);
        assert_int_equal(worth_multipliers(rules, produced, 0).rebirth, ONE);
        value_add(ARENA, &produced, species->text, v_int(1 << 1 | 1 << 3));
    }
    assert_int_equal(produced.count, 18);
    value_add(ARENA, &produced, "steam", v_int(1 << 2));
    Multipliers full = worth_multipliers(rules, produced, 0);
    assert_int_equal(full.dex, 1180000);
    assert_int_equal(full.rebirth, 1100000);
    Income income = worth_income(rules, (Total)100 * ONE, full, ONE);
    assert_int_equal((int64_t)income.net, 119416000);
    assert_int_equal((int64_t)income.toll, 10384000);
}

static void assert_drops(int64_t zone, bool lucky, double chance_of_one)
{
    const double weights[RARITIES + 1] = {0, 1000, 420, 150, 48, 14, zone == 4 ? 4 : 0}, total = 1632 + weights[6];
    DropTable table = drop_table(rules, zone, lucky);
    Chance chance = chance_seeded(3);
    int64_t drops = 0, rarities[RARITIES + 1] = {0}, species[MAX_SPECIES] = {0}, under[3] = {0};
    for (int i = 0; i < ROLLS; i++) {
        drops += drop_happens(&table, &chance);
        Genes dropped = drop_roll(rules, &table, &chance);
        rarities[dropped.rarity]++;
        OF_SPECIES(species, dropped.species)++;
        under[0] += dropped.float_value < 2063;
        under[1] += dropped.float_value < 5000;
        under[2] += dropped.float_value < 9000;
    }
    assert_odds(drops, ROLLS, chance_of_one);
    double below = 0;
    for (size_t i = 1; i <= RARITIES; i++) {
        double share = weights[i] / total;
        assert_odds(rarities[i], ROLLS, lucky ? pow(below + share, 2) - pow(below, 2) : share);
        below += share;
    }
    EACH_ITEM (id, rules->dex.base_species) {
        bool scarce = strstr("obsidian void aurora", id->text);
        assert_odds(OF_SPECIES(species, id->text), ROLLS, (scarce ? 0.4 : 1) / 16.2);
    }
    assert_odds(under[0], ROLLS, 0.5);
    assert_odds(under[1], ROLLS, 0.875);
    assert_odds(under[2], ROLLS, 0.999);
}

TEST(drops_match_their_odds_and_luck_changes_no_float_or_species)
{
    assert_drops(3, false, 0.04);
    assert_drops(4, false, 0.04);
    assert_drops(1, true, 0.07);
    assert_drops(4, true, 0.07);
}

#define assert_terms(pair, crest, cash, seconds, rest)                                                                 \
    assert_memory_equal((BreedTerms[]){breed_terms(rules, pair, crest)},                                               \
                        (&(BreedTerms){cash, (int64_t)(seconds)*1000, (int64_t)(rest)*1000}), sizeof(BreedTerms))

TEST(breeding_costs_and_takes_what_the_better_parent_asks)
{
    assert_terms(PAIR("stone:common:0", "stone:common:0"), false, 8500, 300, 450);
    assert_terms(PAIR("stone:common:0.2", "sand:rare:0.8"), false, 191607, 600, 900);
    assert_terms(PAIR("stone:common:0.2", "sand:rare:0.8"), true, 191607, 600, 630);
    assert_terms(PAIR("stone:primordial:1", "stone:common:1"), false, 825751102, 14400, 21600);
    assert_terms(PAIR("stone:common:0.005", "stone:common:0.005"), false, 8526, 300, 450);
    assert_int_equal(rules->breeding.shortest_ms, 60000);
    assert_int_equal(rules->breeding.longest_ms, 86400000);
}

TEST(promotion_matches_its_odds)
{
    static const struct {
        const char *a, *b;
        int64_t pity;
        double chance;
    } CASES[] = {{"stone:rare:0", "sand:rare:0", 0, 0.08},
                 {"stone:rare:0.5", "stone:epic:0.5", 0, 0.14},
                 {"stone:rare:0.5", "stone:rare:0.5", 0, 0.24},
                 {"stone:rare:0", "sand:rare:0", 3, 0.14},
                 {"stone:rare:0", "sand:rare:0", 30, 0.28},
                 {"stone:relic:1", "stone:relic:1", 30, 0.5},
                 {"stone:celestial:0.9", "sand:celestial:0.9", 30, 0.1},
                 {"stone:celestial:0.8999", "stone:celestial:1", 30, 0},
                 {"stone:celestial:1", "stone:relic:1", 0, 0.6 * 0.2},
                 {"stone:primordial:1", "stone:celestial:1", 0, 0.6 * 0.1},
                 {"stone:primordial:1", "stone:primordial:1", 30, 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_odds(brood(PAIR(CASES[i].a, CASES[i].b), (Pity){CASES[i].pity}, ROLLS).promoted, ROLLS, CASES[i].chance);
}

TEST(a_child_leans_to_the_worse_rarity_and_takes_either_species)
{
    Pair pair = PAIR("stone:common:0.4", "sand:epic:0.6");
    Brood all = brood(pair, (Pity){0}, ROLLS), swapped = brood((Pair){pair.b, pair.a}, (Pity){0}, ROLLS);
    assert_memory_equal(&all, &swapped, sizeof all);
    assert_odds(all.rarities[1], ROLLS, 0.6 * 0.86);
    assert_odds(all.rarities[4], ROLLS, 0.4 * 0.86);
    assert_odds(all.rarities[5], ROLLS, 0.4 * 0.14);
    assert_odds(OF_SPECIES(all.species, "sand"), ROLLS, 0.92 / 2);
    assert_in_range(all.least_float, 3800, 3830);
    assert_in_range(all.most_float, 6170, 6200);
    assert_in_range(all.floats / ROLLS, 4995, 5005);
    assert_int_equal(brood(PAIR("stone:rare:1", "stone:rare:1"), (Pity){0}, 100).most_float, FLOAT_MAX);
    assert_int_equal(brood(PAIR("stone:rare:0", "stone:rare:0"), (Pity){0}, 100).least_float, 0);

    GolemRules limited = *rules;
    limited.breeding.most_above_worse = 2;
    assert_int_equal(breed_start_rarity(&limited, pair, true), 3);
}

TEST(mutation_matches_its_odds_and_without_a_recipe_gives_a_stranger)
{
    assert_odds(brood(PAIR("stone:common:0", "sand:common:0"), (Pity){0}, ROLLS).mutated, ROLLS, 0.04);
    assert_odds(brood(PAIR("fungal:rare:0.4", "coral:common:0.8"), (Pity){0}, ROLLS).mutated, ROLLS, 0.12);
    assert_odds(brood(PAIR("stone:common:0", "sand:common:0"), (Pity){0, 4}, ROLLS).mutated, ROLLS, 0.08);
    assert_odds(brood(PAIR("stone:common:0", "sand:common:0"), (Pity){0, 39}, ROLLS).mutated, ROLLS, 0.14);
    Brood all = brood(PAIR("stone:common:0", "sand:common:0"), SURE_MUTATION, ROLLS);
    assert_int_equal(all.mutated, ROLLS);
    assert_int_equal(OF_SPECIES(all.species, "stone") + OF_SPECIES(all.species, "sand"), 0);
    assert_odds(OF_SPECIES(all.species, "iron"), ROLLS, 1 / 14.2);
    assert_odds(OF_SPECIES(all.species, "void"), ROLLS, 0.4 / 14.2);
}

TEST(each_pity_counts_breeds_since_its_success_and_the_41st_mutates)
{
    Pair pair = PAIR("stone:common:0", "sand:common:0");
    Chance chance = chance_seeded(5);
    Pity pity = {0};
    int64_t longest = 0;
    for (int i = 0; i < ROLLS; i++) {
        Pity before = pity;
        Child child = breed_roll(rules, pair, &pity, &chance);
        assert_int_equal(pity.promotion, child.promoted ? 0 : before.promotion + 1);
        assert_int_equal(pity.mutation, child.mutated ? 0 : before.mutation + 1);
        longest = MAX(longest, pity.mutation);
    }
    assert_int_equal(longest, 40);
}

TEST(every_secret_species_can_be_bred_at_its_gate)
{
    static const struct {
        const char *makes, *a, *b;
        Micro multiplier;
        int64_t rarity;
    } RECIPES[] = {{"steam", "magma:1:0", "tide:1:0", 1100000, 2},
                   {"steam", "magma:1:0", "frost:1:0", 1100000, 2},
                   {"ooze", "toxic:1:0", "verdant:1:0", 1080000, 2},
                   {"darkbolt", "storm:1:0", "void:1:0", 1140000, 2},
                   {"rime", "frost:1:0", "void:1:0", 1120000, 2},
                   {"emberwing", "magma:1:0", "aurora:1:0", 1160000, 2},
                   {"stained", "crystal:1:0", "aurora:1:0", 1130000, 2},
                   {"lodestone", "iron:1:0", "magnet:1:0", 1150000, 2},
                   {"tarheart", "crimson:1:0", "void:1:0", 1140000, 2},
                   {"livecoral", "coral:1:0", "verdant:1:0", 1100000, 2},
                   {"fossil", "amber:1:0", "iron:1:0", 1180000, 2},
                   {"astralcap", "fungal:1:0", "aurora:1:0", 1170000, 2},
                   {"quicksilver", "iron:1:0.7", "tide:1:0.9", 1200000, 2},
                   {"livingglass", "obsidian:6:0", "steam:6:0", 1220000, 7},
                   {"eclipse", "void:7:0.8", "aurora:7:0.9", 1300000, 9},
                   {"genesis", "eclipse:9:0", "eclipse:9:0", 1300000, 10}};
    assert_int_equal(rules->recipe_count, COUNT_OF(RECIPES));
    for (size_t i = 0; i < COUNT_OF(RECIPES); i++) {
        Genes *a = G(RECIPES[i].a), *b = G(RECIPES[i].b);
        a->generation = text_equal(RECIPES[i].makes, "fossil") ? 2 : 0;
        Brood all = brood(i % 2 ? (Pair){a, b} : (Pair){b, a}, SURE_MUTATION, 100);
        assert_int_equal(OF_SPECIES(all.species, RECIPES[i].makes), 100);
        assert_int_equal(all.rarities[RECIPES[i].rarity], RECIPES[i].rarity >= 9 ? 100 : 100 - all.promoted);
        assert_int_equal(species_find(rules, RECIPES[i].makes)->multiplier, RECIPES[i].multiplier);
        assert_int_equal(species_find(rules, RECIPES[i].makes)->weight, 0);
    }
}

TEST(a_recipe_just_short_of_its_gate_is_no_match)
{
    Pair young = PAIR("amber:9:1", "iron:9:1");
    young.a = &(Genes){"amber", 9, FLOAT_MAX, .generation = 1};
    const Pair SHORT[] = {young,
                          PAIR("iron:9:0.7999", "tide:9:0.8"),
                          PAIR("obsidian:10:1", "stone:5:1"),
                          PAIR("void:10:1", "aurora:6:1"),
                          PAIR("void:7:0.8499", "aurora:7:0.85"),
                          PAIR("eclipse:10:1", "eclipse:8:1")};
    for (size_t i = 0; i < COUNT_OF(SHORT); i++)
        assert_null(breed_recipe(rules, SHORT[i]));
}

TEST(a_bonus_stops_at_celestial_and_a_genesis_is_not_copied_through_a_common)
{
    assert_int_equal(brood(PAIR("magma:9:0.5", "tide:9:0.5"), SURE_MUTATION, 100).rarities[9], 100);
    assert_int_equal(brood(PAIR("magma:10:0.5", "tide:10:0.5"), SURE_MUTATION, 100).rarities[10], 100);
    Brood copied = brood(PAIR("genesis:10:1", "sand:1:1"), (Pity){0}, 1000);
    assert_int_equal(OF_SPECIES(copied.species, "sand"), 1000 - copied.mutated);
    Brood plain = brood(PAIR("genesis:10:1", "eclipse:6:1"), (Pity){0}, 1000);
    assert_true(OF_SPECIES(plain.species, "stone") >= 1000 - plain.mutated);
}

static Genes any_genes(Chance *chance)
{
    Genes drawn = {rules->species[chance_below(chance, rules->species_count)].id};
    drawn.rarity = 1 + (int64_t)chance_below(chance, RARITIES);
    drawn.float_value = (int64_t)chance_below(chance, FLOAT_MAX + 1);
    drawn.generation = (int64_t)chance_below(chance, 4);
    return drawn;
}

TEST(no_child_of_any_pair_slips_past_a_gate)
{
    Chance chance = chance_seeded(11);
    for (int i = 0; i < 2 * ROLLS; i++) {
        Genes a = any_genes(&chance), b = any_genes(&chance);
        Genes child = breed_roll(rules, (Pair){&a, &b}, &(Pity){0, i % 2 ? 40 : 0}, &chance).genes;
        int64_t lower = MIN(a.rarity, b.rarity), floats = a.float_value + b.float_value;
        bool is_new = !text_equal(child.species, a.species) && !text_equal(child.species, b.species);
#define IS(id) text_equal(child.species, id)
        assert_true(lower >= (IS("genesis") ? 9 : IS("eclipse") ? 7 : IS("livingglass") ? 6 : 1));
        assert_true(!is_new || floats >= (IS("eclipse") ? 17000 : IS("quicksilver") ? 16000 : 0));
        assert_true(!is_new || !IS("fossil") || child.generation >= 3);
        assert_int_equal(!!child.mutation, is_new && IS("genesis"));
        assert_int_equal(child.generation, MAX(a.generation, b.generation) + 1);
        assert_in_range(child.rarity, lower, RARITIES);
        if (child.rarity == RARITIES && MAX(a.rarity, b.rarity) < RARITIES && !child.mutation)
            assert_true(lower == 9 && MIN(a.float_value, b.float_value) >= 9000);
    }
}

static void assert_fits(const ChildOdds *odds, const Brood *all, double count)
{
    assert_odds(all->mutated, count, MIN(odds->mutation, 1));
    for (size_t rarity = 1; rarity <= RARITIES; rarity++)
        assert_odds(all->rarities[rarity], count, MIN(MAX(odds->rarities[rarity], 0), 1));
}

TEST(the_odds_shown_are_those_of_real_rolls_with_a_recipe_or_without)
{
    const Pair pairs[] = {PAIR("magma:1:0.5", "tide:1:0.5"), PAIR("stone:1:0.2", "sand:3:0.8"),
                          PAIR("magma:8:0.9", "tide:10:0.9"), PAIR("eclipse:9:0.95", "eclipse:9:0.95")};
    const Pity pities[] = {{0, 0}, {7, 9}, SURE_MUTATION};
    for (size_t i = 0; i < COUNT_OF(pairs) * COUNT_OF(pities); i++) {
        Pair pair = pairs[i % COUNT_OF(pairs)];
        Pity pity = pities[i / COUNT_OF(pairs)];
        PityOdds known = odds_of_known_pity(pity);
        ChildOdds odds = odds_of_child(rules, pair, &known);
        Brood all = brood(pair, pity, ROLLS / 4);
        assert_fits(&odds, &all, ROLLS / 4.0);
    }
}

/* From a pity of 39, the second egg mutates for certain unless the first did, so odds that forgot one would be far off.
 */
TEST(the_odds_shown_allow_for_eggs_that_have_not_hatched)
{
    const Pair laid[] = {PAIR("sand:2:0.9", "sand:2:0.9"), PAIR("stone:1:0", "iron:4:0.3")};
    const Pair pair = PAIR("magma:1:0.5", "tide:1:0.5");
    const Pity before = {.promotion = 8, .mutation = 39};
    PityOdds known = odds_of_known_pity(before);
    Chance chance = chance_seeded(5);
    for (size_t hidden = 1; hidden <= COUNT_OF(laid); hidden++) {
        odds_pass_hidden_egg(rules, &known, laid[hidden - 1]);
        Brood all = {0};
        for (int roll = 0; roll < ROLLS / 2; roll++) {
            Pity pity = before;
            for (size_t i = 0; i < hidden; i++)
                breed_roll(rules, laid[i], &pity, &chance);
            Child child = breed_roll(rules, pair, &pity, &chance);
            all.mutated += child.mutated;
            all.rarities[child.genes.rarity]++;
        }
        ChildOdds odds = odds_of_child(rules, pair, &known);
        assert_fits(&odds, &all, ROLLS / 2.0);
    }
}

static int load(void **state)
{
    if (arena_begin(state))
        return 1;
    static Setup setup;
    setup = setup_with_systems(ARENA, GAME_SYSTEMS);
    setup.config = "config";
    setup.scripts = "scripts";
    setup.shipped = ".";
    shipped = version_read(&setup, V_EMPTY_MAP, V_NULL);
    assert_string_equal(text_join(ARENA, shipped->problems, "\n"), "");
    rules = golem_rules(shipped);
    return 0;
}

static int unload(void **state)
{
    version_free(shipped);
    return arena_end(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_rarity_has_its_row_of_the_table),
        CASE(power_anchor_and_finish_follow_the_float),
        CASE(the_dex_has_311_cells_and_its_bonuses_are_capped),
        CASE(drops_match_their_odds_and_luck_changes_no_float_or_species),
        CASE(breeding_costs_and_takes_what_the_better_parent_asks),
        CASE(promotion_matches_its_odds),
        CASE(a_child_leans_to_the_worse_rarity_and_takes_either_species),
        CASE(mutation_matches_its_odds_and_without_a_recipe_gives_a_stranger),
        CASE(each_pity_counts_breeds_since_its_success_and_the_41st_mutates),
        CASE(every_secret_species_can_be_bred_at_its_gate),
        CASE(a_recipe_just_short_of_its_gate_is_no_match),
        CASE(a_bonus_stops_at_celestial_and_a_genesis_is_not_copied_through_a_common),
        CASE(no_child_of_any_pair_slips_past_a_gate),
        CASE(the_odds_shown_are_those_of_real_rolls_with_a_recipe_or_without),
        CASE(the_odds_shown_allow_for_eggs_that_have_not_hatched),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
