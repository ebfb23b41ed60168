#include "colonies.h"
#include "game/colony/sim/battle.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/town.h"
#include "game/colony/sim/trips.h"
#include "game/colony/sim/ways.h"

/* The door is at 31, 33. One colonist, who has just set out for a workplace at 25, 36. */
static Colony *hamlet(Arena *arena, const char *workplace)
{
    Colony *colony = found(arena, 1, DAY);
    assert_ok(build(arena, colony, "house", 35, 26));
    assert_ok(build(arena, colony, workplace, 25, 36 - !strcmp(workplace, "farm")));
    assert_ok(apply(arena, colony, "{'type': 'recruit', 'name': 'Wren'}"));
    colony_skip_to(colony, colony->tick + 1);
    return colony;
}

TEST(a_seed_gives_one_map_with_each_kind_of_node_near_the_mill)
{
    for (int seed = 1; seed <= 20; seed++) {
        SCRATCH(arena);
        const Colony *colony = found(&arena, seed, DAY);
        assert_memory_not_equal(colony->nodes, found(&arena, seed + 1, DAY)->nodes, 450 * sizeof(Node));
        assert_int_equal(colony->node_count, 450);
        bool near[3] = {false};
        for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
            assert_int_equal(node_slot_at(colony, tile_of(node->x, node->y)), node - colony->nodes);
            assert_true(abs(node->x - 31) > 6 || abs(node->y - 31) > 6);
            near[node->kind] |= abs(node->x - 31) <= 12 && abs(node->y - 31) <= 12;
        }
        assert_true(near[0] && near[1] && near[2]);
    }
}

TEST(a_node_runs_out_and_comes_back_within_a_quarter_more_than_its_time)
{
    Colony *colony = found(ARENA, 1, DAY);
    for (int i = 0; i < 5; i++)
        assert_ok(apply(ARENA, colony, "{'type': 'gather', 'node': 449}"));
    colony_skip_to(colony, 719);
    assert_code(apply(ARENA, colony, "{'type': 'gather', 'node': 449}"), "node_spent");
    colony_skip_to(colony, 900);
    assert_ok(apply(ARENA, colony, "{'type': 'gather', 'node': 449}"));
    assert_int_equal(stock(colony, "wood"), 118);
}

TEST(a_building_needs_its_level_its_cost_and_free_ground_that_is_not_the_door)
{
    Colony *colony = found(ARENA, 1, DAY);
    assert_code(build(ARENA, colony, "house", 29, 29), "blocked");
    assert_code(build(ARENA, colony, "house", 63, 0), "blocked");
    assert_code(build(ARENA, colony, "wall", 31, 33), "blocked");
    assert_code(build(ARENA, colony, "mill", 26, 26), "unknown_building");
    assert_code(build(ARENA, colony, "smithy", 26, 26), "locked");
    for (int x = 25; x < 35; x += 2)
        assert_ok(build(ARENA, colony, "house", x, 25));
    assert_code(build(ARENA, colony, "house", 35, 25), "not_enough");
    assert_code(apply(ARENA, colony, "{'type': 'demolish', 'x': 31, 'y': 31, 'width': 1, 'height': 1}"),
                "nothing_there");
    assert_ok(apply(ARENA, colony, "{'type': 'demolish', 'x': 26, 'y': 26, 'width': 2, 'height': 1}"));
    assert_int_equal(stock(colony, "wood"), 20);
}

TEST(a_path_goes_round_buildings_and_out_of_its_way_for_a_road)
{
    Colony *colony = found(ARENA, 1, DAY);
    int32_t goal = tile_of(37, 33), behind_mill = tile_of(31, 29);
    assert_int_equal(ways_distance(colony, ways_from_door(), goal), 6 * 20);
    assert_int_equal(ways_distance(colony, ways_from_door(), behind_mill), 8 * 20);
    for (int x = 32; x <= 36; x++)
        assert_ok(apply(ARENA, colony, "{'type': 'pave', 'tiles': [{'x': %d, 'y': 34}]}", x));
    assert_int_equal(ways_distance(colony, ways_from_door(), goal), 21 + 4 * 10 + 21);
    assert_int_equal(ways_descend(colony, ways_from_door(), goal), tile_of(36, 34));
}

TEST(a_sawmill_that_goes_while_its_worker_carries_wood_loses_none_and_the_worker_takes_another_job)
{
    for (int64_t ticks = 1; ticks < 95; ticks += 3) {
        SCRATCH(arena);
        Colony *colony = hamlet(&arena, "sawmill");
        assert_int_equal(stock(colony, "wood"), 77);
        colony_skip_to(colony, colony->tick + ticks);
        assert_ok(apply(&arena, colony, "{'type': 'demolish', 'x': 25, 'y': 36, 'width': 1, 'height': 1}"));
        assert_ok(build(&arena, colony, "farm", 34, 34));
        colony_skip_to(colony, colony->tick + MINUTE);
        assert_int_equal(stock(colony, "wood") + 3 * stock(colony, "planks"), 80);
        assert_true(stock(colony, "food") > 0);
    }
}

TEST(a_colonist_who_is_built_over_or_walled_in_gets_home_and_a_sealed_workplace_says_so)
{
    Colony *colony = hamlet(ARENA, "sawmill");
    const Colonist *wren = colony->colonists;
    colony_skip_to(colony, 6);
    int32_t tile = trips_tile(colony, wren);
    assert_ok(build(ARENA, colony, "wall", tile % COLONY_SIZE, tile / COLONY_SIZE));
    assert_int_equal(building_slot_at(colony, trips_tile(colony, wren)), NONE);

    colony_skip_to(colony, 60);
    for (int y = 34; y <= 39; y++)
        for (int x = 23; x <= 29; x++)
            if ((x == 23 || x == 29 || y == 34 || y == 39) && build(ARENA, colony, "wall", x, y).error &&
                !colony_building_at(colony, x, y))
                fail_msg("the ring has a gap at %d, %d", x, y);
    colony_skip_to(colony, 60 + MINUTE);
    assert_int_equal(wren->waiting, NO_PATH);
    assert_int_equal(trips_tile(colony, wren), colony->ways.door);
    assert_int_equal(stock(colony, "wood"), 80);
}

TEST(a_full_mill_stops_work_without_loss_and_an_order_turns_the_surplus_into_xp)
{
    Colony *colony = hamlet(ARENA, "sawmill");
    assert_ok(apply(ARENA, colony, "{'type': 'stock', 'resource': 'planks', 'amount': 198}"));
    colony_skip_to(colony, 3 * MINUTE);
    assert_int_equal(colony->colonists[0].waiting, MILL_FULL);
    assert_true(stock(colony, "planks") == 200 && stock(colony, "wood") == 74);
    assert_ok(apply(ARENA, colony, "{'type': 'stock', 'resource': 'wood', 'amount': 1}"));
    assert_ok(apply(ARENA, colony, "{'type': 'order', 'resource': 'planks', 'on': true}"));
    colony_skip_to(colony, 35 * MINUTE);
    assert_true(stock(colony, "planks") == 200 && colony->orders == 1 && colony->order_progress == 0 &&
                colony->xp == 30);
    assert_int_equal(colony->colonists[0].waiting, NO_INPUT);
}

TEST(in_winter_a_farmer_stops_goes_hungry_and_at_last_leaves)
{
    Colony *colony = hamlet(ARENA, "farm");
    assert_ok(apply(ARENA, colony, "{'type': 'rules', 'rules': %s}", rules(ARENA, JOBS_BY_NEED, 3 * DAY, SAWMILL)));
    colony->rules->patience_ticks = 4 * HOUR;
    colony_skip_to(colony, colony->season_ends_at + MINUTE);
    assert_int_equal(colony->colonists[0].waiting, WINTER);
    colony_skip_to(colony, colony->tick + 9 * HOUR);
    assert_true(colony_population(colony) == 1 && stock(colony, "food") == 0 && colonist_is_hungry(colony->colonists));
    colony_skip_to(colony, colony->tick + 6 * HOUR);
    assert_true(colony_population(colony) == 0 && colony->departed == 1);
}

static Status strike(Arena *arena, Colony *colony, int goblin, int attack)
{
    return apply(arena, colony, "{'type': 'strike', 'player': 'ada', 'goblin': %d, 'attack': %d, 'defence': 1}", goblin,
                 attack);
}

TEST(an_undefended_raid_costs_stock_and_a_building_and_towers_beat_it)
{
    Colony *open = hamlet(ARENA, "farm"), *guarded = hamlet(ARENA, "watchtower");
    assert_ok(build(ARENA, guarded, "watchtower", 33, 34));
    colony_skip_to(open, HOUR);
    colony_skip_to(guarded, HOUR);
    assert_true(open->raids_lost == 1 && stock(open, "wood") == 56 &&
                open->buildings[1].damaged != open->buildings[2].damaged);
    assert_true(guarded->raids_won == 1 && guarded->xp == 45);
    const Building *damaged = &open->buildings[1 + open->buildings[2].damaged];
    assert_ok(apply(ARENA, open, "{'type': 'repair', 'x': %d, 'y': %d}", damaged->x, damaged->y));
    assert_false(damaged->damaged);
}

TEST(a_fighter_has_a_cooldown_and_is_knocked_out_for_a_while_by_swings_that_land)
{
    Colony *colony = found(ARENA, 1, DAY);
    colony_skip_to(colony, 7202);
    assert_code(build(ARENA, colony, "house", 25, 25), "under_attack");
    assert_code(strike(ARENA, colony, 2, 1), "no_such_goblin");
    for (int swing = 1; swing <= 5; swing++) {
        assert_ok(strike(ARENA, colony, 0, 1));
        assert_code(strike(ARENA, colony, 0, 1), "too_soon");
        colony_skip_to(colony, colony->tick + 5);
        assert_ok(apply(ARENA, colony, "{'type': 'swing', 'goblin': 0, 'players': ['ada']}"));
        assert_int_equal(colony->battle->fighters[0].health, 10 - 2 * swing);
    }
    assert_code(strike(ARENA, colony, 0, 9), "knocked_out");
    for (int goblin = 0; goblin < 3; goblin++) {
        colony_skip_to(colony, colony->tick + 24);
        assert_ok(strike(ARENA, colony, goblin, 9));
    }
    colony_step(colony);
    assert_int_equal(colony->raids_won, 1);
}

static Status visit(Arena *arena, Colony *colony, const char *type, const char *target, int amount)
{
    return apply(arena, colony,
                 "{'type': 'visit', 'name': 'Orla', 'quest': {'type': '%s', 'target': '%s', 'amount': %d}}", type,
                 target, amount);
}

TEST(the_first_knock_comes_within_a_minute_six_within_two_hours_and_then_one_each_six_to_twelve)
{
    for (int seed = 1; seed <= 10; seed++) {
        SCRATCH(arena);
        Colony *colony = found(&arena, seed, DAY);
        assert_int_equal(colony->knock_at, 0);
        assert_ok(build(&arena, colony, "tavern", 25, 25));
        assert_in_range(colony->knock_at, 1, MINUTE);
        for (int knock = 1; knock <= 12; knock++) {
            colony_skip_to(colony, colony->knock_at);
            assert_int_equal(colony->knocks, knock);
            if (knock < 6)
                assert_true(colony->knock_at <= 2 * HOUR);
            else
                assert_in_range(colony->knock_at - colony->tick, 6 * HOUR, 12 * HOUR);
        }
    }
}

TEST(a_quest_that_is_met_already_or_out_of_reach_is_refused)
{
    Colony *colony = found(ARENA, 1, DAY);
    assert_code(visit(ARENA, colony, "stockpile", "wood", 100), "bad_quest");
    assert_code(visit(ARENA, colony, "stockpile", "wood", 201), "bad_quest");
    assert_code(visit(ARENA, colony, "deliver", "planks", 1), "bad_quest");
    assert_code(visit(ARENA, colony, "deliver", "gold", 1), "bad_quest");
    assert_code(visit(ARENA, colony, "build", "smithy", 1), "bad_quest");
    assert_code(visit(ARENA, colony, "build", "mill", 1), "bad_quest");
    assert_code(visit(ARENA, colony, "population", "", 1), "bad_quest");
    assert_code(visit(ARENA, colony, "dance", "", 1), "bad_quest");
    for (int seat = 0; seat < MAX_GUESTS; seat++)
        assert_ok(visit(ARENA, colony, "stockpile", "wood", 200));
    assert_code(visit(ARENA, colony, "stockpile", "wood", 200), "tavern_full");
}

TEST(goods_are_handed_over_in_parts_and_come_back_when_the_wait_is_up)
{
    Colony *colony = found(ARENA, 1, DAY);
    colony->rules->theft_percent = 0;
    assert_ok(visit(ARENA, colony, "deliver", "wood", 150));
    assert_ok(apply(ARENA, colony, "{'type': 'deliver', 'visitor': 1}"));
    assert_code(apply(ARENA, colony, "{'type': 'deliver', 'visitor': 1}"), "not_enough");
    colony_skip_to(colony, DAY - 1);
    assert_true(guests_find(colony, 1) && stock(colony, "wood") == 0);
    colony_step(colony);
    assert_true(!guests_find(colony, 1) && stock(colony, "wood") == 100 && !colony_population(colony));
}

TEST(a_satisfied_visitor_waits_for_a_bed_and_completes_the_crowd_that_another_wants)
{
    Colony *colony = found(ARENA, 1, DAY);
    assert_ok(visit(ARENA, colony, "deliver", "wood", 10));
    assert_ok(apply(ARENA, colony, "{'type': 'deliver', 'visitor': 1}"));
    colony_skip_to(colony, DAY + HOUR);
    assert_true(guests_find(colony, 1)->ready);
    assert_ok(visit(ARENA, colony, "population", "", 1));
    assert_ok(build(ARENA, colony, "house", 25, 25));
    assert_int_equal(colony_population(colony), 2);
}

TEST(only_buildings_beyond_those_that_stood_count)
{
    Colony *colony = hamlet(ARENA, "farm");
    assert_ok(visit(ARENA, colony, "build", "house", 1));
    assert_ok(apply(ARENA, colony, "{'type': 'demolish', 'x': 35, 'y': 26, 'width': 1, 'height': 1}"));
    assert_ok(build(ARENA, colony, "house", 35, 26));
    assert_false(guests_find(colony, 2)->ready);
    assert_ok(build(ARENA, colony, "house", 25, 25));
    assert_null(guests_find(colony, 2));
}

TEST(a_stockpile_is_met_on_the_tick_after_the_haul_even_when_skipping)
{
    Colony *stepped = hamlet(ARENA, "sawmill"), *skipped = hamlet(ARENA, "sawmill");
    assert_ok(visit(ARENA, stepped, "stockpile", "planks", 5));
    assert_ok(visit(ARENA, skipped, "stockpile", "planks", 5));
    for (; stock(stepped, "planks") < 5; colony_step(stepped))
        assert_int_equal(colony_population(stepped), 1);
    colony_step(stepped);
    assert_int_equal(colony_population(stepped), 2);
    colony_skip_to(stepped, 10 * MINUTE);
    colony_skip_to(skipped, 10 * MINUTE);
    assert_string_equal(colony_hash(ARENA, stepped), colony_hash(ARENA, skipped));
}

TEST(whoever_wants_a_raid_won_stays_after_a_win_and_leaves_after_a_loss)
{
    Colony *open = hamlet(ARENA, "farm"), *guarded = hamlet(ARENA, "watchtower");
    assert_ok(build(ARENA, guarded, "watchtower", 33, 34));
    assert_ok(visit(ARENA, open, "survive_raid", "", 1));
    assert_ok(visit(ARENA, guarded, "survive_raid", "", 1));
    colony_skip_to(open, HOUR);
    colony_skip_to(guarded, HOUR);
    assert_true(!guests_find(open, 2) && colony_population(open) == 1 && colony_population(guarded) == 2);
}

/* A journal from under earlier rules has no gathering at a full Mill, which was refused. Nor can the Mill be built. */
static const char *gathering(Arena *arena, const Colony *colony, Jobs jobs, int node)
{
    if (jobs == JOBS_BY_NEED)
        return arena_format(arena, "'gather', 'node': %d, 'deliver_surplus': true", node);
    bool has_room = stock_room(colony, colony->rules->nodes[colony->nodes[node].kind].resource) > 0;
    return has_room ? arena_format(arena, "'gather', 'node': %d", node) : "'build', 'kind': 'mill'";
}

static const char *random_input(Arena *arena, Rng *rng, const Colony *colony, Jobs jobs)
{
    static const char *const KINDS[] = {"house",      "camp", "farm", "sawmill", "bakery",
                                        "watchtower", "wall", "wall", "tavern"};
    static const char *const QUESTS[] = {"deliver", "stockpile", "build", "survive_raid", "population"};
    static const char *const RESOURCES[] = {"wood", "stone", "food", "planks", "bread"};
    uint64_t type = rng_below(rng, 28);
    int x = 21 + (int)rng_below(rng, 20);
    int y = 21 + (int)rng_below(rng, 20);
    int n = (int)rng_below(rng, 450);
    if (colony->battle->goblin_count)
        return arena_format(arena, "{'type': '%s', 'player': 'p%d', 'goblin': %d, 'attack': 4, 'players': ['p0']}",
                            n % 3 ? "strike" : "swing", x % 2, y % 4);
    const char *const inputs[] = {
        arena_format(arena, "'rules', 'rules': %s", rules(arena, jobs, 6000, n % 3 ? SAWMILL : "")),
        gathering(arena, colony, jobs, n),
        arena_format(arena, "'stock', 'resource': '%s', 'amount': %d", RESOURCES[n % 5], x * 3 - 70),
        arena_format(arena, "'order', 'resource': '%s', 'on': %s", RESOURCES[n % 5], x % 3 ? "true" : "false"),
        arena_format(arena, "'demolish', 'x': %d, 'y': %d, 'width': %d, 'height': 3", x, y, 1 + n % 6),
        arena_format(arena, "'pave', 'tiles': [{'x': %d, 'y': %d}, {'x': %d, 'y': %d}]", x, y, x + 1, y),
        arena_format(arena, "'assign', 'colonist': %d, 'x': %d, 'y': %d", (int)colony->newcomers - n % 4,
                     colony->buildings[n % 16].x, colony->buildings[n % 16].y),
        arena_format(arena, "'repair', 'x': %d, 'y': %d", colony->buildings[n % 16].x, colony->buildings[n % 16].y),
        "'call_raid'",
        arena_format(arena, "'visit', 'name': 'v', 'quest': {'type': '%s', 'target': '%s', 'amount': %d}",
                     QUESTS[n % 5], n % 5 == 2 ? KINDS[x % 9] : RESOURCES[x % 5],
                     n % 5 < 2   ? y * 2
                     : n % 5 < 4 ? 1
                                 : colony_population(colony) + 1),
        arena_format(arena, "'deliver', 'visitor': %d", colony->guests[n % 3].id),
        "'stock', 'resource': 'wood', 'amount': 40",
    };
    if (type < COUNT_OF(inputs))
        return arena_format(arena, "{'type': %s}", inputs[type]);
    if (type < 16)
        return arena_format(
            arena, "{'type': 'recruit', 'name': 'n', 'walk': %d, 'appetite': %d, 'skill': 'farm', 'work': 150}",
            50 + n / 3, x * 4);
    return arena_format(arena, "{'type': 'build', 'kind': '%s', 'x': %d, 'y': %d}", KINDS[n % 9], x, y);
}

static void assert_sound(const Colony *colony)
{
    EACH_COLONIST (const Colonist, colonist, colony) {
        assert_true(colonist->due > colony->tick);
        assert_true(ways_is_reachable(colony, trips_tile(colony, colonist)));
        assert_true(colonist->job == NONE ||
                    colony_staff(colony, colonist->job) <= kind_of(colony, &colony->buildings[colonist->job])->workers);
    }
}

/* One colony steps through every tick. The other skips by random amounts, and is saved and loaded at random. */
static const char *play(Arena *lasting, int seed, Jobs first, Jobs later)
{
    Rng rng = {(uint64_t)seed}, stops = {99};
    Colony *live = found_with(lasting, first, seed, 6000), *offline = found_with(lasting, first, seed, 6000);
    for (int round = 0; round < 500; round++) {
        SCRATCH(arena);
        uint64_t longest = rng_below(&rng, 8) || live->battle->goblin_count ? 40 : 1500;
        int64_t until = live->tick + (int64_t)rng_below(&rng, longest);
        for (; live->tick < until; live->news_count = 0)
            colony_step(live);
        for (; offline->tick < until; offline->news_count = 0) {
            colony_skip(offline, until, 1 + (int64_t)rng_below(&stops, 200));
            Colony *loaded = rng_below(&stops, 4) ? NULL : colony_new(&arena);
            if (!loaded)
                continue;
            assert_ok(colony_decode(&arena, colony_encode(&arena, offline), loaded));
            colony_assign(offline, loaded);
        }
        const char *input = random_input(&arena, &rng, live, round < 250 ? first : later);
        assert_string_equal(code_of(apply(&arena, live, "%s", input)), code_of(apply(&arena, offline, "%s", input)));
        assert_sound(live);
        if (round % 20 == 19)
            assert_string_equal(colony_hash(&arena, live), colony_hash(&arena, offline));
    }
    assert_true(live->winters && live->raids_won + live->raids_lost > 3 && live->visits > 2000);
    return colony_hash(lasting, live);
}

TEST(skipping_saving_and_loading_at_random_give_the_same_state_as_stepping)
{
    for (int seed = 2; seed <= 4; seed++)
        play(ARENA, seed, JOBS_BY_NEED, JOBS_BY_NEED);
    play(ARENA, 5, EVEN_JOBS, JOBS_BY_NEED);
    assert_string_equal(play(ARENA, 1, JOBS_BY_NEED, JOBS_BY_NEED), "b69282a66507706b83754fff62032d61");
}

/* Stored journals depend on this hash, so it must never be updated. */
TEST(inputs_under_earlier_rules_give_the_state_that_they_gave_then)
{
    assert_string_equal(play(ARENA, 1, EVEN_JOBS, EVEN_JOBS), "28f43fbfc28bfe7c865b2cb6bc01d45e");
}

TEST(the_share_of_goblins_that_may_escape_is_a_rule)
{
    Colony *colony = hamlet(ARENA, "farm"), *loaded = colony_new(ARENA);
    colony->rules->escape_percent = 100;
    assert_ok(colony_decode(ARENA, colony_encode(ARENA, colony), loaded));
    colony_skip_to(loaded, HOUR);
    assert_true(loaded->raids_won == 1 && loaded->raids_lost == 0);
}

TEST(the_town_hauls_every_minute_through_a_winter_and_its_raids)
{
    Colony *town = found(ARENA, 1, DAY);
    assert_ok(town_build(&(Preset){.arena = ARENA, .colony = town}));
    int64_t hauls[50] = {0};
    for (colony_skip_to(town, MINUTE); town->tick < 4 * DAY; colony_skip_to(town, town->tick + MINUTE)) {
        for (int i = 0; i < 50; i++) {
            assert_true(town->colonists[i].hauls > hauls[i]);
            hauls[i] = town->colonists[i].hauls;
        }
    }
    assert_true(town->winters == 1 && town->raids_won >= 4 && town->orders > 10);
    assert_string_equal(colony_hash(ARENA, town), "d9e439d5b7bcf70ed69a3091c71cbd87");
}

TEST(a_record_that_points_outside_the_state_is_refused)
{
    Value record = colony_encode(ARENA, found(ARENA, 1, DAY));
    ((Value *)value_get(record, "buildings").items)[2] = v_int(MAX_BUILDING_KINDS);
    assert_code(colony_decode(ARENA, record, colony_new(ARENA)), "corrupt");
    assert_code(colony_decode(ARENA, V_NULL, colony_new(ARENA)), "corrupt");
}

RUN(CASE(a_seed_gives_one_map_with_each_kind_of_node_near_the_mill),
    CASE(a_node_runs_out_and_comes_back_within_a_quarter_more_than_its_time),
    CASE(a_building_needs_its_level_its_cost_and_free_ground_that_is_not_the_door),
    CASE(a_path_goes_round_buildings_and_out_of_its_way_for_a_road),
    CASE(a_sawmill_that_goes_while_its_worker_carries_wood_loses_none_and_the_worker_takes_another_job),
    CASE(a_colonist_who_is_built_over_or_walled_in_gets_home_and_a_sealed_workplace_says_so),
    CASE(a_full_mill_stops_work_without_loss_and_an_order_turns_the_surplus_into_xp),
    CASE(in_winter_a_farmer_stops_goes_hungry_and_at_last_leaves),
    CASE(an_undefended_raid_costs_stock_and_a_building_and_towers_beat_it),
    CASE(a_fighter_has_a_cooldown_and_is_knocked_out_for_a_while_by_swings_that_land),
    CASE(the_first_knock_comes_within_a_minute_six_within_two_hours_and_then_one_each_six_to_twelve),
    CASE(a_quest_that_is_met_already_or_out_of_reach_is_refused),
    CASE(goods_are_handed_over_in_parts_and_come_back_when_the_wait_is_up),
    CASE(a_satisfied_visitor_waits_for_a_bed_and_completes_the_crowd_that_another_wants),
    CASE(only_buildings_beyond_those_that_stood_count),
    CASE(a_stockpile_is_met_on_the_tick_after_the_haul_even_when_skipping),
    CASE(whoever_wants_a_raid_won_stays_after_a_win_and_leaves_after_a_loss),
    CASE(skipping_saving_and_loading_at_random_give_the_same_state_as_stepping),
    CASE(inputs_under_earlier_rules_give_the_state_that_they_gave_then),
    CASE(the_share_of_goblins_that_may_escape_is_a_rule),
    CASE(the_town_hauls_every_minute_through_a_winter_and_its_raids),
    CASE(a_record_that_points_outside_the_state_is_refused))
