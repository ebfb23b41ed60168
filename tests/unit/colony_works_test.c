#include "game/colony/sim/belts.h"
#include "game/colony/sim/caravans.h"
#include "game/colony/sim/forecast.h"
#include "game/colony/sim/march.h"
#include "game/colony/sim/trips.h"
#include "game/colony/sim/ways.h"
#include "industries.h"

static const Setting CALM = {.is_calm = true};

/* With no nodes in the way. */
static Colony *meadow(Arena *arena, Setting setting)
{
    Colony *colony = found_industry(arena, 1, 0, setting);
    colony->node_count = 0;
    colony_derive(colony);
    return colony;
}

static void hire(Arena *arena, Colony *colony, const char *traits, int x, int y)
{
    assert_ok(apply(arena, colony, "{'type': 'recruit', 'name': 'n', 'traits': [%s]}", traits));
    assert_ok(
        apply(arena, colony, "{'type': 'assign', 'colonist': %d, 'x': %d, 'y': %d}", (int)colony->newcomers, x, y));
}

static Status lay(Arena *arena, Colony *colony, const char *kind, const char *tiles)
{
    const char *type = text_equal(kind, "road") ? "pave" : text_equal(kind, "belt") ? "belt" : "wall";
    return apply(arena, colony, "{'type': '%s', 'kind': '%s', 'tiles': %s}", type, kind, tiles);
}

static Status demolish(Arena *arena, Colony *colony, int x, int y)
{
    return apply(arena, colony, "{'type': 'demolish', 'x': %d, 'y': %d, 'width': 1, 'height': 1}", x, y);
}

static int64_t made(const Colony *colony, const char *resource)
{
    return colony->resources[rules_resource(colony->rules, resource)].made;
}

static void pass(Colony *colony, int64_t ticks)
{
    colony_skip_to(colony, colony->tick + ticks);
}

TEST(a_belt_is_one_line_from_a_building_to_one_that_takes_its_goods)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "pit", 10, 40));
    assert_ok(build(ARENA, colony, "smelter", 20, 40));
    assert_code(lay(ARENA, colony, "belt", "[{'x': 11, 'y': 40}, {'x': 13, 'y': 40}]"), "bad_belt");
    assert_code(lay(ARENA, colony, "belt", drag(ARENA, 11, 40, 17, 40)), "belt_ends");
    assert_code(lay(ARENA, colony, "belt", drag(ARENA, 19, 40, 11, 40)), "belt_goods");
    assert_code(lay(ARENA, colony, "belt", drag(ARENA, 10, 40, 23, 40)), "blocked");
    assert_code(lay(ARENA, colony, "belt", drag(ARENA, 0, 50, 45, 50)), "belt_too_long");
    assert_ok(lay(ARENA, colony, "belt", drag(ARENA, 10, 40, 21, 40)));
    assert_int_equal(colony->belts[0].length, 9);
    assert_code(lay(ARENA, colony, "belt", drag(ARENA, 11, 40, 19, 40)), "blocked");
    assert_code(build(ARENA, colony, "pit", 15, 40), "blocked");
    assert_code(build(ARENA, colony, "belt", 15, 45), "unknown_building");
}

TEST(a_belt_carries_one_thing_a_step_however_fast_it_is_fed)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "pit", 20, 31));
    assert_ok(lay(ARENA, colony, "belt", drag(ARENA, 20, 31, 30, 31)));
    hire(ARENA, colony, "", 20, 31);
    hire(ARENA, colony, "", 20, 31);
    pass(colony, 600);
    int64_t conveyed = colony->conveyed;
    pass(colony, 600);
    assert_in_range(colony->conveyed - conveyed, 600 / 6 - 4, 600 / 6 + 4);
    assert_true(made(colony, "ore") > colony->conveyed && stock(colony, "ore") > 150);
}

TEST(a_full_belt_backs_up_its_workers_carry_the_rest_and_taking_it_down_loses_nothing)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "pit", 20, 40));
    assert_ok(build(ARENA, colony, "smelter", 26, 40));
    assert_ok(lay(ARENA, colony, "belt", drag(ARENA, 21, 40, 25, 40)));
    hire(ARENA, colony, "", 20, 40);
    pass(colony, 1500);
    int goods = __builtin_popcountll(colony->belts[0].goods), ore = stock(colony, "ore"), wood = stock(colony, "wood");
    assert_in_range(goods, 5 + BELT_HOPPER - 1, 5 + BELT_HOPPER);
    assert_true(ore > 0 && ore + goods == made(colony, "ore"));
    assert_ok(demolish(ARENA, colony, 26, 40));
    assert_true(!colony->belts[0].length && stock(colony, "ore") == ore + goods && stock(colony, "wood") == wood + 5);
}

TEST(a_workshop_between_two_belts_keeps_its_worker_there)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "pit", 8, 31));
    assert_ok(build(ARENA, colony, "smelter", 12, 31));
    assert_ok(lay(ARENA, colony, "belt", drag(ARENA, 9, 31, 11, 31)));
    assert_ok(lay(ARENA, colony, "belt", drag(ARENA, 14, 31, 29, 31)));
    hire(ARENA, colony, "", 8, 31);
    hire(ARENA, colony, "", 12, 31);
    pass(colony, 900);
    int64_t iron = made(colony, "iron");
    pass(colony, 4000);
    assert_int_equal(made(colony, "iron") - iron, 4000 / 40);
}

TEST(a_depot_needs_a_road_and_then_its_carter_brings_everything_in)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "farm", 4, 30));
    assert_ok(build(ARENA, colony, "depot", 7, 33));
    hire(ARENA, colony, "", 4, 30);
    hire(ARENA, colony, "", 7, 33);
    pass(colony, 1500);
    int64_t on_foot = made(colony, "food");
    assert_true(colony->colonists[1].waiting == NO_ROAD && !colony->carted);
    assert_ok(lay(ARENA, colony, "road", drag(ARENA, 8, 33, 31, 33)));
    pass(colony, 1500);
    assert_true(made(colony, "food") - on_foot > 2 * on_foot && colony->carted > on_foot);
    assert_ok(demolish(ARENA, colony, 4, 30));
    pass(colony, 1500);
    assert_true(stock(colony, "food") == made(colony, "food") && colony->colonists[1].waiting == NO_LOAD);
}

TEST(a_cart_finds_its_way_along_a_road_that_ends_beside_the_door)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "farm", 4, 30));
    assert_ok(build(ARENA, colony, "depot", 7, 33));
    hire(ARENA, colony, "", 4, 30);
    hire(ARENA, colony, "", 7, 33);
    assert_ok(lay(ARENA, colony, "road", drag(ARENA, 8, 33, 30, 33)));
    bool has_come_home = false;
    for (int i = 0; i < 1500; i++) {
        pass(colony, 1);
        const Colonist *carter = &colony->colonists[1];
        has_come_home |= carter->trip.by_cart && trips_tile(colony, carter) == colony->ways.door;
    }
    assert_true(has_come_home && colony->carted);
}

TEST(a_workshop_leaves_the_guards_their_wood)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "tower", 28, 34));
    assert_ok(build(ARENA, colony, "sawmill", 34, 34));
    hire(ARENA, colony, "", 34, 34);
    pass(colony, HOUR);
    assert_true(stock(colony, "wood") == 13 && colony->colonists[0].waiting == NO_INPUT);
}

TEST(tools_and_a_hall_speed_work_and_tools_wear_out)
{
    Colony *colony = meadow(ARENA, (Setting){0});
    give(ARENA, colony, "food", 100);
    give(ARENA, colony, "tools", 1);
    assert_ok(build(ARENA, colony, "farm", 34, 34));
    hire(ARENA, colony, "", 34, 34);
    pass(colony, 800);
    assert_true(stock(colony, "tools") == 0 && colony->colonists[0].trip.work_ticks == 30 * 66 / 100);
    pass(colony, 2000);
    assert_int_equal(colony->colonists[0].trip.work_ticks, 30);
    assert_ok(build(ARENA, colony, "hall", 38, 34));
    pass(colony, 100);
    assert_int_equal(colony->colonists[0].trip.work_ticks, 20);
}

TEST(a_quirk_has_its_upside_on_its_occasion_and_its_downside_otherwise)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "farm", 34, 34));
    assert_ok(build(ARENA, colony, "farm", 26, 34));
    hire(ARENA, colony, "'owl'", 26, 34);
    hire(ARENA, colony, "'twin'", 34, 34);
    colony_skip_to(colony, 2400);
    assert_true(colony->colonists[0].trip.work_ticks == 60 && colony->colonists[1].trip.work_ticks == 30);
    hire(ARENA, colony, "'twin'", 34, 34);
    colony_skip_to(colony, 2700);
    for (int i = 0; i < 3; i++)
        assert_int_equal(colony->colonists[i].trip.work_ticks, 15);
}

TEST(the_outlook_says_what_a_winter_will_take_with_coats_and_ice_huts_and_without)
{
    for (int remedies = 0; remedies < 4; remedies++) {
        SCRATCH(arena);
        Colony *colony = meadow(&arena, (Setting){0});
        give(&arena, colony, "food", 500);
        give(&arena, colony, "coats", remedies & 1 ? 20 : 0);
        if (remedies & 2)
            assert_ok(build(&arena, colony, "hut", 34, 34));
        for (int i = 0; i < 10; i++)
            assert_ok(apply(&arena, colony, "{'type': 'recruit', 'name': 'n'}"));
        colony_skip_to(colony, colony->season_ends_at - 1);
        Outlook outlook = colony_winter_outlook(colony);
        assert_true(made(colony, "food") == 0 && colony->winter_warned &&
                    outlook.coats_missing == (remedies & 1 ? 0 : 20));
        assert_in_range(outlook.needed, remedies & 1 ? 44 : 88, remedies & 1 ? 45 : 89);
        colony_skip_to(colony, outlook.ends_at);
        assert_in_range(stock(colony, "food") - (outlook.stored + outlook.expected - outlook.needed) + 8, 0, 20);
        assert_int_equal(made(colony, "food") > 0, remedies >> 1);
    }
}

static Status trade(Arena *arena, Colony *colony, const char *resource, int lots)
{
    return apply(arena, colony, "{'type': 'trade', 'resource': '%s', 'lots': %d}", resource, lots);
}

TEST(a_caravan_pays_less_for_each_lot_and_has_half_forgotten_by_the_next)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "market", 34, 34));
    assert_code(trade(ARENA, colony, "wood", -1), "no_caravan");
    pass(colony, 90);
    assert_code(trade(ARENA, colony, "ore", -1), "not_traded");
    assert_code(trade(ARENA, colony, "iron", -1), "not_enough");
    assert_code(trade(ARENA, colony, "food", 1), "not_enough");
    assert_code(apply(ARENA, colony, "{'type': 'trade', 'resource': 'wood', 'lots': -2, 'gold': 20}"), "price_moved");
    assert_ok(trade(ARENA, colony, "wood", -2));
    assert_true(stock(colony, "gold") == 10 + 9 && stock(colony, "wood") == 380);
    assert_ok(trade(ARENA, colony, "wood", -18));
    assert_int_equal(caravans_quote(colony, 0, -1), 5);
    pass(colony, 2000);
    assert_code(trade(ARENA, colony, "wood", -1), "not_traded");
    assert_int_equal(caravans_quote(colony, 0, -1), 10 * 200 / 300);
}

TEST(standing_orders_sell_down_to_their_price_and_buy_with_the_proceeds)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "market", 34, 34));
    assert_code(apply(ARENA, colony, "{'type': 'standing_order', 'resource': 'wood', 'sell_above': 5, 'buy_below': 9}"),
                "bad_trade");
    assert_code(apply(ARENA, colony, "{'type': 'standing_order', 'resource': 'ore', 'sell_above': 5}"), "not_traded");
    assert_ok(
        apply(ARENA, colony, "{'type': 'standing_order', 'resource': 'wood', 'sell_above': 100, 'least_price': 8}"));
    assert_ok(apply(ARENA, colony, "{'type': 'standing_order', 'resource': 'food', 'buy_below': 25}"));
    pass(colony, 90);
    assert_true(stock(colony, "wood") == 340 && stock(colony, "food") == 30);
    assert_int_equal(stock(colony, "gold"), 10 + 9 + 9 + 8 + 8 + 8 - 3 * 7);
}

/* The markup here is less than the swing of the seasons, so only the floor under the asking price stops it. */
TEST(no_series_of_trades_through_the_seasons_leaves_more_gold_with_the_same_goods)
{
    static const char *const GOODS[] = {"wood", "food", "iron"};
    Colony *colony = meadow(ARENA, (Setting){0});
    Rng rng = {7};
    int64_t least_paid[3] = {INT64_MAX, INT64_MAX, INT64_MAX}, most_got[3] = {0};
    assert_ok(build(ARENA, colony, "market", 34, 34));
    give(ARENA, colony, "gold", 1000000);
    for (int round = 0; round < 3000; round++) {
        SCRATCH(arena);
        uint64_t good = rng_below(&rng, 3);
        int64_t gold = stock(colony, "gold");
        pass(colony, (int64_t)rng_below(&rng, 200));
        if (trade(&arena, colony, GOODS[good], rng_below(&rng, 2) ? 1 : -1).error)
            continue;
        gold -= stock(colony, "gold");
        least_paid[good] = gold > 0 ? MIN(least_paid[good], gold) : least_paid[good];
        most_got[good] = MAX(most_got[good], -gold);
    }
    for (int good = 0; good < 3; good++)
        assert_true(most_got[good] > 0 && least_paid[good] > most_got[good] && least_paid[good] < 2 * most_got[good]);
}

/* From 25, 25 to 37, 37. */
static void ring(Arena *arena, Colony *colony)
{
    assert_ok(lay(arena, colony, "wall", drag(arena, 25, 25, 37, 25)));
    assert_ok(lay(arena, colony, "wall", drag(arena, 25, 37, 37, 37)));
    assert_ok(lay(arena, colony, "wall", drag(arena, 25, 26, 25, 36)));
    assert_ok(lay(arena, colony, "wall", drag(arena, 37, 26, 37, 36)));
}

TEST(a_wall_stops_colonists_and_a_gate_lets_them_through)
{
    Colony *colony = meadow(ARENA, CALM);
    assert_ok(build(ARENA, colony, "farm", 30, 42));
    hire(ARENA, colony, "", 30, 42);
    ring(ARENA, colony);
    pass(colony, 200);
    assert_int_equal(colony->colonists[0].waiting, NO_PATH);
    assert_ok(lay(ARENA, colony, "gate", drag(ARENA, 31, 37, 31, 37)));
    assert_code(lay(ARENA, colony, "wall", drag(ARENA, 25, 37, 37, 37)), "blocked");
    pass(colony, 200);
    assert_true(made(colony, "food") > 0 && stock(colony, "wood") == 400 - 47 * 2 - 3);
}

TEST(goblins_must_break_a_wall_which_gives_a_tower_the_time_to_win)
{
    Setting setting = {.is_calm = true, .first_raid_ticks = 100};
    Colony *open = meadow(ARENA, setting), *walled = meadow(ARENA, setting), *unguarded = meadow(ARENA, setting);
    ring(ARENA, walled);
    ring(ARENA, unguarded);
    Colony *guarded[] = {open, walled};
    for (int i = 0; i < 2; i++) {
        guarded[i]->rules->buildings[rules_building_kind(open->rules, "tower")].attack = 1;
        guarded[i]->rules->buildings[rules_building_kind(open->rules, "tower")].range = 10;
        guarded[i]->rules->buildings[rules_building_kind(open->rules, "wall")].health = 200;
        assert_ok(build(ARENA, guarded[i], "tower", 33, 31));
        pass(guarded[i], 1100);
    }
    pass(unguarded, 1100);
    assert_true(open->raids_lost == 1 && walled->raids_won == 1 && unguarded->raids_lost == 1);
    int32_t breach = 0, wood = stock(unguarded, "wood");
    while (!(unguarded->walls[breach] & WALL_BROKEN))
        assert_true(++breach < COLONY_TILES);
    assert_ok(
        apply(ARENA, unguarded, "{'type': 'repair', 'x': %d, 'y': %d}", breach % COLONY_SIZE, breach / COLONY_SIZE));
    assert_true(!march_is_breached(unguarded, breach) && stock(unguarded, "wood") == wood - 1);
}

TEST(an_archer_keeps_away_from_the_door_and_a_wrecker_goes_for_a_building)
{
    Colony *colony = meadow(ARENA, (Setting){.is_calm = true, .has_specialists = true, .first_raid_ticks = 100});
    const Goblin *archer = &colony->battle->goblins[2], *wrecker = &colony->battle->goblins[3];
    int32_t nearest = INT32_MAX;
    for (pass(colony, 101); wrecker->phase != FLEEING || archer->phase != FLEEING; pass(colony, 1)) {
        assert_true(colony->battle->goblin_count && colony->buildings[1].damaged == (wrecker->phase >= FLEEING));
        if (march_tile(colony, archer) != NONE)
            nearest = MIN(nearest, ways_square_gap(march_tile(colony, archer), colony->ways.door));
    }
    assert_in_range(nearest, 4 * 4, 6 * 6);
}

TEST(the_looters_flee_empty_handed_when_their_chief_falls)
{
    Colony *colony = meadow(ARENA, (Setting){.is_calm = true, .has_specialists = true, .first_raid_ticks = 100});
    pass(colony, 1000);
    assert_int_equal(colony->raids_lost, 1);
    colony_skip_to(colony, colony->raid_at + 30);
    assert_int_equal(colony->battle->goblins[4].kind.role, CHIEF);
    assert_ok(apply(ARENA, colony, "{'type': 'strike', 'player': 'ada', 'goblin': 4, 'attack': 20}"));
    pass(colony, 1);
    assert_true(colony->battle->goblins[0].routed && !colony->battle->goblins[2].routed);
    assert_ok(apply(ARENA, colony, "{'type': 'strike', 'player': 'bram', 'goblin': 2, 'attack': 20}"));
    pass(colony, 400);
    assert_true(colony->raids_won == 1 && !colony->battle->goblin_count);
}

TEST(new_rules_plant_a_new_kind_of_node_once_and_move_nothing)
{
    Colony *colony = found(ARENA, 1, DAY), *before = colony_copy(ARENA, colony);
    for (int twice = 0; twice < 2; twice++) {
        assert_ok(apply(ARENA, colony, "{'type': 'rules', 'rules': %s}", industry_rules(ARENA, CALM)));
        assert_true(colony->node_count == 490 && colony->rng.state == before->rng.state);
        assert_memory_equal(colony->nodes, before->nodes, 450 * sizeof(Node));
    }
}

RUN(CASE(a_belt_is_one_line_from_a_building_to_one_that_takes_its_goods),
    CASE(a_belt_carries_one_thing_a_step_however_fast_it_is_fed),
    CASE(a_full_belt_backs_up_its_workers_carry_the_rest_and_taking_it_down_loses_nothing),
    CASE(a_workshop_between_two_belts_keeps_its_worker_there),
    CASE(a_depot_needs_a_road_and_then_its_carter_brings_everything_in),
    CASE(a_cart_finds_its_way_along_a_road_that_ends_beside_the_door), CASE(a_workshop_leaves_the_guards_their_wood),
    CASE(tools_and_a_hall_speed_work_and_tools_wear_out),
    CASE(a_quirk_has_its_upside_on_its_occasion_and_its_downside_otherwise),
    CASE(the_outlook_says_what_a_winter_will_take_with_coats_and_ice_huts_and_without),
    CASE(a_caravan_pays_less_for_each_lot_and_has_half_forgotten_by_the_next),
    CASE(standing_orders_sell_down_to_their_price_and_buy_with_the_proceeds),
    CASE(no_series_of_trades_through_the_seasons_leaves_more_gold_with_the_same_goods),
    CASE(a_wall_stops_colonists_and_a_gate_lets_them_through),
    CASE(goblins_must_break_a_wall_which_gives_a_tower_the_time_to_win),
    CASE(an_archer_keeps_away_from_the_door_and_a_wrecker_goes_for_a_building),
    CASE(the_looters_flee_empty_handed_when_their_chief_falls),
    CASE(new_rules_plant_a_new_kind_of_node_once_and_move_nothing))
