#include "base/schema.h"
#include "base/text.h"
#include "colonies.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/preset.h"
#include "game/colony/sim/stock.h"

enum { TOWNS = 50, LOOK_TICKS = 15 };

static void put_up(Arena *arena, Colony *colony, const char *kind)
{
    Area site = preset_site(colony, &colony->rules->buildings[rules_building_kind(colony->rules, kind)]);
    assert_ok(build(arena, colony, kind, site.x, site.y));
}

static void recruit(Arena *arena, Colony *colony, const char *gift)
{
    assert_ok(apply(arena, colony, "{'type': 'recruit', 'name': 'n', 'skill': '%s', 'work': 150}", gift));
}

static void set_stock(Arena *arena, Colony *colony, const char *resource, int amount)
{
    assert_ok(apply(arena, colony, "{'type': 'stock', 'resource': '%s', 'amount': %d}", resource,
                    amount - stock(colony, resource)));
}

static const char *job_of(const Colony *colony, int slot)
{
    return kind_of(colony, &colony->buildings[colony->colonists[slot].job])->id;
}

/* With `count` colonists, of whom the last has a gift for farming. */
static Colony *village(Arena *arena, int count, const char *const *buildings)
{
    Colony *colony = found(arena, 1, DAY);
    for (put_up(arena, colony, "house"); *buildings; buildings++)
        put_up(arena, colony, *buildings);
    for (int i = 1; i <= count; i++)
        recruit(arena, colony, i == count ? "farm" : "");
    return colony;
}

TEST(guards_burn_no_wood_in_peacetime_and_are_at_their_posts_for_the_raid)
{
    Colony *colony = village(ARENA, 3, NAMES("watchtower", "watchtower", "farm", "camp"));
    set_stock(ARENA, colony, "wood", 0);
    colony_skip_to(colony, colony->raid_at);
    for (int i = 0; i < 3; i++)
        assert_true(text_equal(job_of(colony, i), "watchtower") && !colony->colonists[i].waiting);
    colony_skip_to(colony, 4 * HOUR);
    assert_true(colony->raids_won == 1 && stock(colony, "wood") == 200 && stock(colony, "stone") == 200);

    Colony *outpost = village(ARENA, 2, NAMES("watchtower"));
    colony_skip_to(outpost, 30 * MINUTE);
    assert_int_equal(stock(outpost, "wood"), 80);
}

TEST(farmers_go_to_the_camp_when_the_mill_is_full_of_food_and_come_back)
{
    Colony *colony = village(ARENA, 3, NAMES("farm", "camp"));
    colony_skip_to(colony, 5 * MINUTE);
    for (int i = 0; i < 3; i++)
        assert_string_equal(job_of(colony, i), "farm");
    set_stock(ARENA, colony, "food", 200);
    for (int i = 0; i < 3; i++)
        assert_string_equal(job_of(colony, i), "camp");
    colony_skip_to(colony, 30 * MINUTE);
    assert_true(stock(colony, "food") >= 180);
}

TEST(a_gift_for_farming_gets_the_farm_from_whoever_was_there_first)
{
    Colony *colony = village(ARENA, 2, NAMES("farm", "camp"));
    set_stock(ARENA, colony, "bread", 200);
    set_stock(ARENA, colony, "food", 100);
    set_stock(ARENA, colony, "stone", 100);
    assert_string_equal(job_of(colony, 0), "camp");
    assert_string_equal(job_of(colony, 1), "farm");
}

static Colony *random_town(Arena *arena, Jobs jobs, int seed)
{
    static const char *const KINDS[] = {"camp", "farm", "watchtower", "sawmill", "bakery", "", ""};
    static const char *const RESOURCES[] = {"wood", "stone", "food", "planks", "bread"};
    Rng rng = {(uint64_t)seed};
    Colony *colony = found_with(arena, jobs, seed, 4 * HOUR);
    for (int i = 0; i < 4; i++)
        assert_ok(build(arena, colony, "house", 25 + 3 * i, 25));
    for (uint64_t left = 2 + rng_below(&rng, 7); left;) {
        uint64_t kind = rng_below(&rng, 5), x = 20 + rng_below(&rng, 22), y = 20 + rng_below(&rng, 22);
        left -= !build(arena, colony, KINDS[kind], (int)x, (int)y).error;
    }
    for (uint64_t left = 1 + rng_below(&rng, 12); left; left--)
        recruit(arena, colony, KINDS[rng_below(&rng, COUNT_OF(KINDS))]);
    for (size_t i = 0; i < COUNT_OF(RESOURCES); i++) {
        set_stock(arena, colony, RESOURCES[i], 100 * (int)rng_below(&rng, 3));
        if (!rng_below(&rng, 4))
            assert_ok(apply(arena, colony, "{'type': 'order', 'resource': '%s', 'on': true}", RESOURCES[i]));
    }
    return colony;
}

/* Whether one more colonist could make something there now. It goes by the rules of work, and not by the ranking. */
static bool has_work_to_spare(const Colony *colony, int32_t slot)
{
    const BuildingKind *kind = kind_of(colony, &colony->buildings[slot]);
    if (!colony->buildings[slot].stands || colony_staff(colony, slot) >= kind->workers ||
        colony->ways.access[slot].stand == NONE || (kind->seasonal && colony->winter) ||
        colony->resources[kind->inputs[0].resource].stock < kind->inputs[0].amount)
        return false;
    for (int i = 0; i < colony->ways.access[slot].near_count; i++) {
        const Node *node = &colony->nodes[near_nodes(colony, slot)[i].slot];
        if (node_left(colony, node) && stock_room(colony, colony->rules->nodes[node->kind].resource) > 0)
            return true;
    }
    return kind->output.amount && stock_room(colony, kind->output.resource) >= kind->output.amount;
}

static bool could_swap_into_gift(const Colony *colony, const Colonist *colonist)
{
    int32_t gift = colonist->nature.skill;
    if (colonist->job != NONE && colony->buildings[colonist->job].kind == gift)
        return false;
    EACH_COLONIST (const Colonist, other, colony)
        if (other->job != NONE && colony->buildings[other->job].kind == gift && other->nature.skill != gift)
            return true;
    return false;
}

typedef struct Faults {
    int idle, misplaced;
} Faults;

/* Idle is to make nothing, outside a raid, while the same seat has had work all along. That may last for a minute,
 * and the rest of a guard's round. Gifts are judged each ten minutes, just after a review. */
static void watch(Colony *colony, Faults *faults)
{
    enum { MOST_BUILDINGS = 16 };
    int64_t busy_at[MAX_COLONISTS] = {0}, no_work_at[MOST_BUILDINGS] = {0};
    bool was_idle = false, was_misplaced = false;
    for (; colony->tick < 13 * HOUR; colony_skip_to(colony, colony->tick + LOOK_TICKS)) {
        bool is_reviewed = colony->tick % (10 * MINUTE) == 0;
        if (is_reviewed)
            jobs_review(colony);
        int64_t work_since = colony->tick;
        for (int32_t slot = 0; slot < MOST_BUILDINGS; slot++) {
            no_work_at[slot] = has_work_to_spare(colony, slot) ? no_work_at[slot] : colony->tick;
            work_since = MIN(work_since, no_work_at[slot]);
        }
        EACH_COLONIST (const Colonist, colonist, colony) {
            int64_t *busy = &busy_at[colonist - colony->colonists];
            if (colonist->trip.brings.amount || colony->raid_at - colony->tick < 3 * MINUTE)
                *busy = colony->tick;
            was_idle |= colony->tick - MAX(*busy, work_since) > 2 * MINUTE;
            was_misplaced |= is_reviewed && could_swap_into_gift(colony, colonist);
        }
    }
    assert_true(colony->winters && colony->raids_won + colony->raids_lost >= 3);
    faults->idle += was_idle;
    faults->misplaced += was_misplaced;
}

TEST(in_random_towns_nobody_idles_while_there_is_work_and_no_gift_is_passed_over)
{
    for (int seed = 1; seed <= TOWNS; seed++) {
        SCRATCH(arena);
        Faults faults = {0};
        watch(random_town(&arena, JOBS_BY_NEED, seed), &faults);
        if (faults.idle || faults.misplaced)
            fail_msg("town %d: idle %d, misplaced %d", seed, faults.idle, faults.misplaced);
    }
}

TEST(that_check_finds_both_faults_where_jobs_are_only_spread_evenly)
{
    Faults faults = {0};
    for (int seed = 1; seed <= 10; seed++) {
        SCRATCH(arena);
        watch(random_town(&arena, EVEN_JOBS, seed), &faults);
    }
    assert_true(faults.idle && faults.misplaced);
}

RUN(CASE(guards_burn_no_wood_in_peacetime_and_are_at_their_posts_for_the_raid),
    CASE(farmers_go_to_the_camp_when_the_mill_is_full_of_food_and_come_back),
    CASE(a_gift_for_farming_gets_the_farm_from_whoever_was_there_first),
    CASE(in_random_towns_nobody_idles_while_there_is_work_and_no_gift_is_passed_over),
    CASE(that_check_finds_both_faults_where_jobs_are_only_spread_evenly))
