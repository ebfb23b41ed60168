#include "base/compose.h"
#include "game/enchant/rules/curve.h"
#include "game/enchant/rules/profit.h"
#include "game/enchant/xml/splice.h"
#include "game/enchant/xml/tables.h"
#include "unit.h"

#include <math.h>

static XmlReader read_file(Arena *arena, Value bytes, OddsTable *table)
{
    XmlReader reader = {arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
    *table = (OddsTable){0};
    tables_read_scrolls(&reader, V_MAP({"enchant/a.xml", bytes}), 25, table);
    return reader;
}

static const Scroll *read_scroll(Arena *arena, Value bytes)
{
    OddsTable table;
    assert_string_equal(text_join(arena, read_file(arena, bytes, &table).problems, "\n"), "");
    return table.scrolls;
}

static const Scroll *scroll_of(Arena *arena, const char *attributes, const char *rows)
{
    const char *target = strstr(attributes, "target") ? "" : "target='WEAPON'";
    return read_scroll(
        arena, v_text(arena_format(arena, "<scroll itemId='1' grade='S' %s %s>%s</scroll>", target, attributes, rows)));
}

static const Scroll *flat(Arena *arena, const char *attributes, const char *chance)
{
    return scroll_of(arena, attributes, arena_format(arena, "<enchant level='1' weaponChance='%s'/>", chance));
}

/* "chance success failure" for an item at `level`. */
static const char *odds_at(Arena *arena, const Scroll *scroll, Kind kind, int level, int32_t multiplier)
{
    Odds odds;
    Status status = scroll_check_odds(arena, scroll, kind, level, multiplier, &odds);
    return status.error ? status.error->code
                        : arena_format(arena, "%d %d %d", odds.chance, odds.on_success, odds.on_failure);
}

#define assert_odds(scroll, kind, level, expected)                                                                     \
    assert_string_equal(odds_at(ARENA, scroll, kind, level, NO_VIP), expected)
#define assert_near(actual, expected, share) assert_true(fabs((actual) - (expected)) <= (share) * (expected))

TEST(each_failure_mode_does_what_it_says_and_never_raises_a_level)
{
    assert_odds(flat(ARENA, "onFail='CRYSTALIZE'", "25"), KIND_WEAPON, 4, "250000 5 -1");
    assert_odds(flat(ARENA, "onFail='KEEP'", "25"), KIND_WEAPON, 4, "250000 5 4");
    assert_odds(flat(ARENA, "onFail='DECREASE'", "25"), KIND_WEAPON, 0, "250000 1 0");
    assert_odds(flat(ARENA, "onFail='DECREASE' minLevel='4'", "25"), KIND_WEAPON, 4, "250000 5 3");
    assert_odds(flat(ARENA, "onFail='RESET'", "25"), KIND_WEAPON, 9, "250000 10 0");
    const Scroll *reset = flat(ARENA, "onFail='RESET' resetLevel='8'", "25");
    assert_odds(reset, KIND_WEAPON, 12, "250000 13 8");
    assert_odds(reset, KIND_WEAPON, 4, "250000 5 4");
}

TEST(safe_levels_keep_the_item_but_not_the_chance)
{
    const Scroll *scroll = flat(ARENA, "target='ARMOR' onFail='CRYSTALIZE' safeMax='3' safeMaxFull='4'", "50");
    assert_odds(scroll, KIND_ARMOR, 2, "500000 3 2");
    assert_odds(scroll, KIND_ARMOR, 3, "500000 4 -1");
    assert_odds(scroll, KIND_FULL_ARMOR, 3, "500000 4 3");
    assert_odds(scroll, KIND_FULL_ARMOR, 4, "500000 5 -1");
}

TEST(the_bonus_is_added_after_the_multiplier_and_the_sum_is_clamped)
{
    const Scroll *scroll = flat(ARENA, "onFail='KEEP' chanceBonus='10'", "25");
    assert_odds(scroll, KIND_WEAPON, 0, "350000 1 0");
    assert_string_equal(odds_at(ARENA, scroll, KIND_WEAPON, 0, 1200000), "400000 1 0");
    assert_string_equal(odds_at(ARENA, scroll, KIND_WEAPON, 0, 5000000), "1000000 1 0");
    assert_odds(flat(ARENA, "onFail='KEEP' chanceBonus='-30'", "25"), KIND_WEAPON, 0, "0 1 0");
}

TEST(caps_and_chances_fall_back_by_target)
{
    const Scroll *scroll = scroll_of(ARENA,
                                     "target='ARMOR' onFail='KEEP' increment='2' minLevel='1' maxWeapon='4' "
                                     "maxArmor='6' maxJewel='40'",
                                     "<enchant level='2' weaponChance='90'/><enchant level='3-4' armorChance='50' "
                                     "jewelChance='40'/>");
    assert_odds(scroll, KIND_ARMOR, 0, "below_min_level");
    assert_odds(scroll, KIND_JEWEL, 1, "900000 3 1");
    assert_odds(scroll, KIND_FULL_ARMOR, 5, "500000 6 5");
    assert_odds(scroll, KIND_ARMOR, 6, "at_cap");
    assert_odds(scroll, KIND_JEWEL, 24, "400000 25 24");
    assert_odds(scroll, KIND_JEWEL, 25, "at_cap");
}

TEST(a_row_is_announced_when_reached_or_jumped_and_is_not_inherited)
{
    const Scroll *scroll = scroll_of(ARENA, "onFail='KEEP' increment='2'",
                                     "<enchant level='1' weaponChance='9'/><enchant level='5' weaponChance='9' "
                                     "announce='five'/><enchant level='9-10' weaponChance='9' announce='range'/>");
    static const char *const EXPECTED[] = {"", "", "", "five", "five", "", "", "range", "range", "range", ""};
    for (int level = 0; level < (int)COUNT_OF(EXPECTED); level++) {
        Odds odds;
        assert_true(scroll_odds(scroll, KIND_WEAPON, level, NO_VIP, &odds));
        assert_string_equal(text_join(ARENA, scroll_announcements(ARENA, scroll, &odds), ","), EXPECTED[level]);
    }
}

TEST(worth_counts_more_from_the_fourth_level)
{
    Design sword = {"sword", KIND_WEAPON, GRADE_S, 10, 5, "1462", 2052, 250};
    Design vest = {"vest", KIND_ARMOR, GRADE_S, 2, 5, "1462", 101, 25};
    assert_int_equal(design_crystals(&sword, 4), 2276);
    assert_int_equal(design_crystals(&sword, 3), 2052 + 750 - 1026);
    assert_int_equal(design_crystals(&vest, 5), 101 + 25 * 9 - 51);
    assert_int_equal(design_crystals(&(Design){.base_crystals = 1}, 0), 1);
    assert_int_equal(design_crystals(&(Design){.crystals_per_level = 90}, 9), 0);
    assert_int_equal(design_attack(&sword, 5), 10 + 15 + 20);
    assert_int_equal(design_defence(&vest, 5), 2 + 3 + 6);
    assert_int_equal(design_attack(&vest, 5) + design_defence(&sword, 5), 0);
}

static Climb climb_of(const Scroll *scroll)
{
    return (Climb){KIND_WEAPON, NO_VIP, .legs = {{scroll, LEVEL_LIMIT}}, .leg_count = 1};
}

static void agree_with_a_million_attempts(Arena *arena, const Climb *climb, int to)
{
    enum { ATTEMPTS = 1000000 };
    static const double SHARES[] = {0.5, 0.9};
    ClimbCost cost;
    double percentiles[2], climbs = 0, total = 0, squares = 0, lost = 0, below[2] = {0}, within[2] = {0};
    assert_ok(climb_cost(arena, climb, to, &cost));
    climb_percentiles(climb, to, SHARES, percentiles, 2);
    Chance chance = chance_seeded(6);
    while (total < ATTEMPTS) {
        int used = 0;
        for (int level = climb->from; level < to; used++) {
            Odds odds;
            assert_non_null(climb_odds(climb, level, &odds));
            level = odds_roll(&odds, &chance, &(int32_t){0});
            lost += level == DESTROYED;
            level = MAX(level, 0);
        }
        climbs++;
        total += used;
        squares += (double)used * used;
        for (int i = 0; i < 2; i++) {
            below[i] += used < percentiles[i];
            within[i] += used <= percentiles[i];
        }
    }
    double mean = total / climbs, error = sqrt((squares / climbs - mean * mean) / climbs);
    assert_true(error < mean / 100);
    assert_true(fabs(mean - cost.scrolls) < 4 * error);
    assert_near(lost / climbs, cost.items_lost, 0.03);
    for (int i = 0; i < 2; i++) {
        double slack = 4 * sqrt(SHARES[i] * (1 - SHARES[i]) / climbs);
        assert_true(below[i] / climbs < SHARES[i] + slack && within[i] / climbs > SHARES[i] - slack);
    }
}

TEST(a_million_seeded_attempts_agree_with_the_curve_in_each_mode)
{
    static const char ROWS[] = "<enchant level='1' weaponChance='90'/><enchant level='4' weaponChance='55'/>"
                               "<enchant level='7' weaponChance='35.5'/>";
    static const char *const MODES[] = {"onFail='CRYSTALIZE' safeMax='2'", "onFail='KEEP'", "onFail='DECREASE'",
                                        "onFail='RESET' resetLevel='3'", "onFail='CRYSTALIZE' increment='2'"};
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        Climb climb = climb_of(scroll_of(ARENA, MODES[i], ROWS));
        agree_with_a_million_attempts(ARENA, &climb, 7);
    }
    Climb mixed = {KIND_WEAPON,
                   1200000,
                   2,
                   {{scroll_of(ARENA, MODES[0], ROWS), 5}, {scroll_of(ARENA, MODES[2], ROWS), LEVEL_LIMIT}},
                   2};
    agree_with_a_million_attempts(ARENA, &mixed, 8);
}

TEST(a_steep_curve_is_exact)
{
    Climb climb = climb_of(flat(ARENA, "onFail='CRYSTALIZE'", "10"));
    ClimbCost cost;
    double percentiles[2], mean = (1e26 - 10) / 9; /* 10 + 100 + ... + 10^25 */
    assert_ok(climb_cost(ARENA, &climb, 25, &cost));
    assert_near(cost.scrolls, mean, 1e-12);
    assert_near(cost.items_lost, 1e25, 1e-12);
    /* A wait this long is exponential. */
    climb_percentiles(&climb, 25, (double[]){0.5, 0.9}, percentiles, 2);
    assert_near(percentiles[0], mean * log(2), 1e-9);
    assert_near(percentiles[1], mean * log(10), 1e-9);
}

TEST(a_share_that_is_met_exactly_counts)
{
    Climb even = climb_of(flat(ARENA, "onFail='KEEP'", "50")), likely = climb_of(flat(ARENA, "onFail='KEEP'", "90"));
    double scrolls[2];
    climb_percentiles(&even, 1, (double[]){0.5, 0.9}, scrolls, 2);
    assert_true(scrolls[0] == 1 && scrolls[1] == 4);
    climb_percentiles(&likely, 1, (double[]){0.9}, scrolls, 1);
    assert_true(scrolls[0] == 1);
}

static int64_t level_in_the_way(Arena *arena, Climb climb, int from, int to)
{
    climb.from = from;
    Status status = climb_cost(arena, &climb, to, &(ClimbCost){0});
    return status.error ? value_int(status.error->details, "level") : 0;
}

TEST(the_level_in_the_way_is_named)
{
    static const char WALL[] = "<enchant level='1' weaponChance='50'/><enchant level='6' weaponChance='0'/>"
                               "<enchant level='7' weaponChance='50'/>";
    assert_int_equal(level_in_the_way(ARENA, climb_of(scroll_of(ARENA, "onFail='RESET'", WALL)), 0, 9), 6);
    assert_int_equal(level_in_the_way(ARENA, climb_of(scroll_of(ARENA, "onFail='RESET'", WALL)), 6, 9), 6);
    assert_int_equal(level_in_the_way(ARENA, climb_of(scroll_of(ARENA, "onFail='KEEP'", WALL)), 6, 9), 0);
    assert_int_equal(level_in_the_way(ARENA, climb_of(scroll_of(ARENA, "onFail='KEEP' increment='2'", WALL)), 0, 9), 0);
    assert_int_equal(level_in_the_way(ARENA, climb_of(flat(ARENA, "onFail='KEEP' maxWeapon='10'", "5")), 0, 12), 11);
    assert_int_equal(level_in_the_way(ARENA, climb_of(flat(ARENA, "onFail='DECREASE' minLevel='4'", "5")), 4, 6), 4);
}

TEST(a_price_pays_when_the_crystals_exceed_the_scrolls)
{
    Design sword = {"sword", KIND_WEAPON, GRADE_S, 10, 5, "1462", 2052, 250};
    const Scroll *scroll = scroll_of(ARENA, "onFail='CRYSTALIZE'",
                                     "<enchant level='1' weaponChance='100'/><enchant level='5' weaponChance='0'/>");
    /* Five scrolls bring 2276. */
    assert_near(profit_of(&sword, &(PricedScroll){scroll, 455}, 1, NO_VIP).crystals, 1.0, 1e-9);
    assert_null(profit_of(&sword, &(PricedScroll){scroll, 456}, 1, NO_VIP).culprit);
    /* A cheap scroll that never breaks anything still makes the way up cheaper. */
    PricedScroll both[] = {{scroll, 2000}, {flat(ARENA, "onFail='KEEP' maxWeapon='4'", "50"), 10}};
    assert_near(profit_of(&sword, both, 2, NO_VIP).crystals, 2276.0 - 2000 - 80, 1e-9);
}

static const char UNTIDY[] = "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n"
                             "<!DOCTYPE l [ <!ENTITY e '<scroll>'> <!-- it's <here> --> ]>\r\n"
                             "<l xmlns:xsi='u' xsi:type='t'><!-- <scroll itemId='1'> caf\xE9 -->\r\n"
                             "<scroll itemId='1' grade = 's' target=\"weapon\"\r\n"
                             "\tonFail='KEEP' safeMax='3'>\r\n"
                             "\t<enchant level='9' weaponChance='5' announce='a > b'></enchant>\r\n"
                             "\t<enchant level='1'   weaponChance='66,67' /> <!-- one -->\r\n"
                             "\t<enchant level='7' weaponChance='6'/>\r\n"
                             "</scroll></l>";

static Value edited(Arena *arena, const Scroll *scroll, const char *attributes, const char *rows)
{
    Spliced spliced;
    assert_ok(splice_scroll(arena, scroll, parse(arena, attributes), parse(arena, rows), &spliced));
    return spliced.bytes;
}

TEST(an_edit_changes_its_own_bytes_and_no_others)
{
    const Scroll *scroll = read_scroll(ARENA, v_bytes(UNTIDY, sizeof UNTIDY - 1));
    Value bytes = edited(ARENA, scroll, "{'grade': 'A', 'safeMax': '', 'increment': '2'}",
                         "[{'level': '1', 'attributes': {'weaponChance': '70'}}, {'level': '7', 'remove': true},"
                         " {'level': '2-3', 'attributes': {'weaponChance': '50'}},"
                         " {'level': '9', 'attributes': {'announce': '\\u0027\\u00e9\\u0022<&\\u2605'}}]");
    assert_memory_equal(bytes.text, UNTIDY, (size_t)(strstr(UNTIDY, "grade") - UNTIDY));
    assert_string_equal(strstr(bytes.text, "grade"),
                        "grade = 'A' target=\"weapon\"\r\n"
                        "\tonFail='KEEP' increment=\"2\">\r\n"
                        "\t<enchant level='9' weaponChance='5' announce='&apos;\xE9\"&lt;&amp;&#9733;'></enchant>\r\n"
                        "\t<enchant level='1'   weaponChance='70' /> <!-- one -->\r\n"
                        "\t<enchant level=\"2-3\" weaponChance=\"50\" />\r\n"
                        "</scroll></l>");
    assert_string_equal(read_scroll(ARENA, bytes)->rows[2].announce, "'é\"<&★");
}

static Value in_utf16(Arena *arena, const char *ascii)
{
    size_t size = 2 + 2 * strlen(ascii);
    char *bytes = arena_alloc(arena, size + 1);
    bytes[0] = '\xFF';
    bytes[1] = '\xFE';
    for (size_t i = 0; ascii[i]; i++)
        bytes[2 + 2 * i] = ascii[i];
    return v_bytes(bytes, size);
}

TEST(an_edit_keeps_utf16_and_its_mark)
{
#define FILE_WITH(chance)                                                                                              \
    "<?xml version='1.0' encoding='UTF-16'?><scroll itemId='1' grade='S' target='WEAPON' onFail='KEEP'>"               \
    "<enchant level='1' weaponChance='" chance "'/></scroll>"
    Value expected = in_utf16(ARENA, FILE_WITH("7.5"));
    Value bytes = edited(ARENA, read_scroll(ARENA, in_utf16(ARENA, FILE_WITH("25"))), "{}",
                         "[{'level': '1', 'attributes': {'weaponChance': '7.5'}}]");
    assert_int_equal(bytes.count, expected.count);
    assert_memory_equal(bytes.text, expected.text, expected.count);
}

TEST(a_damaged_file_is_refused_or_can_still_be_edited)
{
    static const char MARKS[] = "<>'\"/=!-&; \n[]?\0";
    Rng rng = {6};
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        SCRATCH(arena);
        OddsTable table;
        char *bytes = arena_text(&arena, UNTIDY);
        bytes[rng_below(&rng, sizeof UNTIDY - 1)] = MARKS[rng_below(&rng, sizeof MARKS - 1)];
        XmlReader reader = read_file(&arena, v_bytes(bytes, sizeof UNTIDY - 1), &table);
        EACH_ITEM (problem, reader.problems)
            assert_true(text_starts(problem->text, "config/enchant/a.xml:"));
        if (reader.problems.count)
            continue;
        assert_int_equal(table.scroll_count, 1);
        Value changed = edited(&arena, table.scrolls, "{'safeMax': '12'}",
                               "[{'level': '20', 'attributes': {'weaponChance': '1.5'}}]");
        assert_string_equal(odds_at(&arena, read_scroll(&arena, changed), KIND_WEAPON, 19, NO_VIP), "15000 20 19");
        accepted++;
    }
    assert_true(accepted > 100);
}

RUN(CASE(each_failure_mode_does_what_it_says_and_never_raises_a_level),
    CASE(safe_levels_keep_the_item_but_not_the_chance),
    CASE(the_bonus_is_added_after_the_multiplier_and_the_sum_is_clamped), CASE(caps_and_chances_fall_back_by_target),
    CASE(a_row_is_announced_when_reached_or_jumped_and_is_not_inherited), CASE(worth_counts_more_from_the_fourth_level),
    CASE(a_million_seeded_attempts_agree_with_the_curve_in_each_mode), CASE(a_steep_curve_is_exact),
    CASE(a_share_that_is_met_exactly_counts), CASE(the_level_in_the_way_is_named),
    CASE(a_price_pays_when_the_crystals_exceed_the_scrolls), CASE(an_edit_changes_its_own_bytes_and_no_others),
    CASE(an_edit_keeps_utf16_and_its_mark), CASE(a_damaged_file_is_refused_or_can_still_be_edited))
