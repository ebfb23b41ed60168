#include "game/colony/sim/codec.h"
#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ticks.h"
#include "unit.h"

#define TREE "'tree': {'resource': 'wood', 'amount': 3, 'harvests': 2, 'respawn_ticks': 40}"
#define ROCK "'rock': {'resource': 'stone', 'amount': 1, 'harvests': 1, 'respawn_ticks': 700}"
#define THE_MILL "'mill': {'width': 3, 'height': 3}"
#define HOUSE "'house': {'width': 2, 'height': 2, 'placeable': true, 'cost': {'wood': 20}}"
#define RULES "{'resources': ['wood', 'stone'], 'nodes': {" TREE ", " ROCK "}, 'buildings': {" THE_MILL ", " HOUSE "}}"
#define FEWER_RULES "{'resources': ['stone'], 'nodes': {" ROCK "}, 'buildings': {" THE_MILL "}}"

static Status apply(Arena *arena, Colony *colony, const char *input)
{
    Colony *before = (Colony *)arena_copy(arena, colony, sizeof *colony);
    Status status = colony_apply(arena, colony, parse(arena, input));
    if (status.error)
        *colony = *before;
    return status;
}

static Colony *found(Arena *arena, int seed)
{
    Colony *colony = ARENA_NEW(arena, Colony);
    assert_ok(
        apply(arena, colony,
              arena_format(arena,
                           "{'type': 'found', 'seed': %d, 'rules': " RULES ", 'nodes': {'tree': 300, 'rock': 100},"
                           "'stock': {'wood': 50}}",
                           seed)));
    return colony;
}

static int32_t stock(const Colony *colony, const char *resource)
{
    return colony->resources[colony_resource(colony, resource)].stock;
}

TEST(a_seed_gives_one_map_with_every_node_on_a_tile_of_its_own_and_each_kind_near_the_mill)
{
    for (int seed = 1; seed <= 30; seed++) {
        SCRATCH(arena);
        const Colony *colony = found(&arena, seed);
        assert_string_equal(colony_hash(&arena, colony), colony_hash(&arena, found(&arena, seed)));
        assert_memory_not_equal(colony->nodes, found(&arena, seed + 1)->nodes, sizeof colony->nodes);
        assert_int_equal(colony->node_count, 400);
        assert_null(colony_node_in(colony, (Area){25, 25, 13, 13}));
        bool near[2] = {false};
        for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
            assert_ptr_equal(colony_node_in(colony, (Area){node->x, node->y, 1, 1}), node);
            near[node->kind] |= abs(node->x - 31) <= 12 && abs(node->y - 31) <= 12;
        }
        assert_true(near[0] && near[1]);
    }
}

TEST(a_node_runs_out_and_comes_back_within_a_quarter_more_than_its_time)
{
    Colony *colony = found(ARENA, 1);
    const char *gather = "{'type': 'gather', 'node': 399}";
    assert_ok(apply(ARENA, colony, gather));
    assert_ok(apply(ARENA, colony, gather));
    colony_skip_to(colony, 39);
    assert_code(apply(ARENA, colony, gather), "node_spent");
    colony_skip_to(colony, 50);
    assert_ok(apply(ARENA, colony, gather));
    assert_int_equal(stock(colony, "wood"), 59);
}

TEST(a_building_needs_free_ground_on_the_map_and_its_cost)
{
    Colony *colony = found(ARENA, 1);
    assert_code(apply(ARENA, colony, "{'type': 'build', 'kind': 'house', 'x': 29, 'y': 29}"), "blocked");
    assert_code(apply(ARENA, colony, "{'type': 'build', 'kind': 'house', 'x': 63, 'y': 0}"), "blocked");
    assert_code(apply(ARENA, colony, "{'type': 'build', 'kind': 'mill', 'x': 26, 'y': 26}"), "unknown_building");
    assert_ok(apply(ARENA, colony, "{'type': 'build', 'kind': 'house', 'x': 28, 'y': 28}"));
    assert_ok(apply(ARENA, colony, "{'type': 'build', 'kind': 'house', 'x': 26, 'y': 28}"));
    assert_code(apply(ARENA, colony, "{'type': 'build', 'kind': 'house', 'x': 26, 'y': 26}"), "not_enough");
    assert_int_equal(stock(colony, "wood"), 10);
}

static const char *random_input(Arena *arena, Rng *rng)
{
    uint64_t kind = rng_below(rng, 20);
    if (kind == 0)
        return rng_below(rng, 3) ? "{'type': 'rules', 'rules': " RULES "}"
                                 : "{'type': 'rules', 'rules': " FEWER_RULES "}";
    int x = (int)rng_below(rng, 64), y = (int)rng_below(rng, 64);
    if (kind < 4)
        return arena_format(arena, "{'type': 'build', 'kind': 'house', 'x': %d, 'y': %d}", x, y);
    return arena_format(arena, "{'type': 'gather', 'node': %d}", 90 + x % 20);
}

TEST(skipping_and_storing_give_the_same_state_as_stepping)
{
    Rng rng = {5};
    Colony *live = found(ARENA, 9), *offline = found(ARENA, 9);
    for (int round = 0; round < 400; round++) {
        SCRATCH(arena);
        int64_t until = live->tick + (int64_t)rng_below(&rng, rng_below(&rng, 10) ? 30 : 1500);
        while (live->tick < until)
            colony_step(live);
        Colony *loaded = ARENA_NEW(&arena, Colony);
        assert_ok(colony_decode(&arena, colony_encode(&arena, offline), loaded));
        *offline = *loaded;
        colony_skip_to(offline, until);
        const char *input = random_input(&arena, &rng);
        assert_string_equal(code_of(apply(&arena, live, input)), code_of(apply(&arena, offline, input)));
        assert_string_equal(colony_hash(&arena, live), colony_hash(&arena, offline));
    }
    assert_true(live->building_count > 5 && stock(live, "stone") > 20);
}

TEST(a_record_that_points_outside_the_state_is_refused)
{
    Value record = colony_encode(ARENA, found(ARENA, 1));
    ((Value *)value_get(record, "nodes").items)[0] = v_int(2);
    assert_code(colony_decode(ARENA, record, ARENA_NEW(ARENA, Colony)), "corrupt");
    assert_code(colony_decode(ARENA, V_NULL, ARENA_NEW(ARENA, Colony)), "corrupt");
}

RUN(CASE(a_seed_gives_one_map_with_every_node_on_a_tile_of_its_own_and_each_kind_near_the_mill),
    CASE(a_node_runs_out_and_comes_back_within_a_quarter_more_than_its_time),
    CASE(a_building_needs_free_ground_on_the_map_and_its_cost),
    CASE(skipping_and_storing_give_the_same_state_as_stepping), CASE(a_record_that_points_outside_the_state_is_refused))
