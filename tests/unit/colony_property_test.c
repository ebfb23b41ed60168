/* Random play with belts, depots, caravans, quirks and walls. */
#include "game/colony/sim/codec.h"
#include "game/colony/sim/trips.h"
#include "game/colony/sim/ways.h"
#include "industries.h"

static const char *const RESOURCES[] = {"wood", "ore", "food", "planks", "iron", "gold", "tools", "coats"};

static const Building *any_building(const Colony *colony, Rng *rng)
{
    const Building *building = &colony->buildings[rng_below(rng, 24)];
    return building->stands ? building : colony->buildings;
}

/* Those that neither bring goods in nor take them out. */
static const char *random_works(Arena *arena, Rng *rng, const Colony *colony, Setting setting)
{
    static const char *const KINDS[] = {"camp",  "pit",   "smelter", "sawmill", "forge", "farm",
                                        "depot", "depot", "hut",     "hall",    "tower", "market"};
    uint64_t type = rng_below(rng, 24);
    int x = 18 + (int)rng_below(rng, 26);
    int y = 18 + (int)rng_below(rng, 26);
    const Building *one = any_building(colony, rng), *other = any_building(colony, rng);
    setting.lacks_haulage = x % 6 == 0;
    if (type < 9)
        return arena_format(arena, "'belt', 'kind': 'belt', 'tiles': %s",
                            unparse(arena, preset_line(arena, colony, one, other)));
    if (type < 14 && colony_count_buildings(colony, NONE) < 24)
        return arena_format(arena, "'build', 'kind': '%s', 'x': %d, 'y': %d", KINDS[rng_below(rng, COUNT_OF(KINDS))], x,
                            y);
    if (type < 17)
        return arena_format(arena, "'pave', 'tiles': %s", unparse(arena, preset_line(arena, colony, one, NULL)));
    if (type == 17)
        return arena_format(arena, "'wall', 'kind': '%s', 'tiles': %s", x % 3 ? "wall" : "gate",
                            drag(arena, x, y, x + 4, y));
    if (type == 18)
        return arena_format(arena, "'rules', 'rules': %s", industry_rules(arena, setting));
    if (type == 19)
        return arena_format(arena, "'assign', 'colonist': %d, 'x': %d, 'y': %d", 1 + x % 4, one->x, one->y);
    if (type == 20 && one != &colony->buildings[1])
        return arena_format(arena, "'demolish', 'x': %d, 'y': %d, 'width': 1, 'height': 1", one->x, one->y);
    if (type == 21 && (y > 26 || y < 25))
        return arena_format(arena, "'demolish', 'x': %d, 'y': %d, 'width': 3, 'height': 2", x, y);
    return arena_format(arena, "'recruit', 'name': 'n', 'traits': ['%s']", x % 2 ? "owl" : "twin");
}

static int64_t weigh_cost(const Colony *colony, int32_t kind)
{
    return colony->rules->buildings[kind].cost[0];
}

/* Everything that is held, carried or built, less what has been gathered or grown. */
static int64_t weigh(const Colony *colony)
{
    int64_t weight = 0;
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        assert_true(colony->resources[i].stock >= 0);
        weight += WEIGHTS[i] * (colony->resources[i].stock - (WEIGHTS[i] == 1 ? colony->resources[i].made : 0));
        EACH_DEPOT(const Depot, depot, colony)
        weight += (int64_t)WEIGHTS[i] * depot->held[i];
    }
    EACH_BELT(const Belt, belt, colony)
    weight += (int64_t)WEIGHTS[belt->resource] * __builtin_popcountll(belt->goods) +
              belt->length * weigh_cost(colony, belt->kind);
    EACH_COLONIST (const Colonist, colonist, colony) {
        Load load = colonist->trip.brings;
        weight += WEIGHTS[load.resource] > 1 || colonist->trip.from_depot ? WEIGHTS[load.resource] * load.amount : 0;
    }
    EACH_BUILDING (const Building, building, colony)
        weight += weigh_cost(colony, building->kind);
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        weight += has_road(colony, tile) + (colony->walls[tile] ? wall_kind(colony, tile)->cost[0] : 0);
    return weight;
}

static void reload(Arena *arena, Colony *colony)
{
    Colony *loaded = colony_new(arena);
    assert_ok(colony_decode(arena, colony_encode(arena, colony), loaded));
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        assert_int_equal(loaded->resources[i].incoming, colony->resources[i].incoming);
    for (int32_t i = 0; i < MAX_BELTS; i++)
        assert_int_equal(loaded->belts[i].promised, colony->belts[i].promised);
    colony_assign(colony, loaded);
}

TEST(goods_are_conserved_through_any_building_demolishing_or_reload)
{
    int64_t carted = 0, conveyed = 0, tools = 0;
    for (int seed = 1; seed <= 4; seed++) {
        Rng rng = {(uint64_t)seed};
        Setting setting = {.is_calm = true};
        Colony *colony = found_industry(ARENA, seed, 200, setting);
        int64_t weight = weigh(colony);
        for (int round = 0; round < 400; round++) {
            SCRATCH(arena);
            colony_skip_to(colony, colony->tick + (int64_t)rng_below(&rng, 150));
            assert_int_equal(weigh(colony), weight);
            int resource = round % 7,
                excess = round % 7 == 0 ? stock(colony, "wood") - 300 : stock(colony, RESOURCES[resource]) / 2;
            give(&arena, colony, RESOURCES[resource], -excess);
            weight -= (int64_t)WEIGHTS[resource] * excess;
            Status status = apply(&arena, colony, "{'type': %s}", random_works(&arena, &rng, colony, setting));
            assert_true(!status.error || status.error->refusal);
            if (round % 5 == 0)
                reload(&arena, colony);
            assert_int_equal(weigh(colony), weight);
        }
        carted += colony->carted;
        conveyed += colony->conveyed;
        tools += colony->resources[6].made;
    }
    assert_true(carted > 1000 && conveyed > 1000 && tools > 100);
}

static const char *random_input(Arena *arena, Rng *rng, const Colony *colony, Setting setting)
{
    static const char *const BLOWS[] = {"strike", "aim", "swing"};
    uint64_t type = rng_below(rng, 16);
    int n = (int)rng_below(rng, 600);
    if (colony->battle->goblin_count)
        return arena_format(arena, "'%s', 'player': 'p', 'goblin': %d, 'attack': 9, 'players': ['p'], 'x': 5, 'y': 5",
                            BLOWS[n % 3], (int)type);
    if (type < 2)
        return arena_format(arena, "'stock', 'resource': '%s', 'amount': %d", RESOURCES[type ? 0 : n % 8], n - 200);
    if (type == 2)
        return arena_format(arena, "'order', 'resource': '%s', 'on': %s", RESOURCES[n % 7], n % 3 ? "true" : "false");
    if (type == 3)
        return arena_format(arena, "'standing_order', 'resource': '%s', '%s': %d", RESOURCES[n % 3 * 2],
                            n % 2 ? "sell_above" : "buy_below", n);
    if (type == 4)
        return arena_format(arena, "'trade', 'resource': '%s', 'lots': %d", RESOURCES[n % 3 * 2], n % 7 - 4);
    return random_works(arena, rng, colony, setting);
}

/* One colony steps through every tick. The other skips by random amounts, and is saved and loaded at random. */
static const Colony *play(Arena *lasting, int seed)
{
    Rng rng = {(uint64_t)seed}, stops = {99};
    Setting setting = {.has_specialists = true, .first_raid_ticks = 9000};
    Colony *live = found_industry(lasting, seed, 200, setting), *offline = found_industry(lasting, seed, 200, setting);
    for (int round = 0; round < 500; round++) {
        SCRATCH(arena);
        uint64_t longest = rng_below(&rng, 6) || live->battle->goblin_count ? 60 : 2000;
        int64_t until = live->tick + (int64_t)rng_below(&rng, longest);
        for (; live->tick < until; live->news_count = 0)
            colony_step(live);
        for (; offline->tick < until; offline->news_count = 0) {
            colony_skip(offline, until, 1 + (int64_t)rng_below(&stops, 200));
            if (!rng_below(&stops, 3))
                reload(&arena, offline);
        }
        const char *input = random_input(&arena, &rng, live, setting);
        assert_string_equal(code_of(apply(&arena, live, "{'type': %s}", input)),
                            code_of(apply(&arena, offline, "{'type': %s}", input)));
        EACH_COLONIST (const Colonist, colonist, live)
            assert_true(colonist->due > live->tick && ways_is_reachable(live, trips_tile(live, colonist)));
        if (round % 20 == 19)
            assert_string_equal(colony_hash(&arena, live), colony_hash(&arena, offline));
    }
    return live;
}

TEST(skipping_saving_and_loading_at_random_give_the_same_state_as_stepping)
{
    int64_t carted = 0, conveyed = 0, earned = 0;
    for (int seed = 1; seed <= 3; seed++) {
        const Colony *colony = play(ARENA, seed);
        assert_true(colony->winters > 2 && colony->raids_won + colony->raids_lost > 3);
        carted += colony->carted;
        conveyed += colony->conveyed;
        earned += colony->trade.earned;
        if (seed == 1)
            assert_string_equal(colony_hash(ARENA, colony), "068198b1e2fbb3735b06a2fae05b2417");
    }
    assert_true(carted > 500 && conveyed > 500 && earned > 100);
}

static void skip_folded(Colony *colony, int64_t tick, Shelf *shelf, Rulebooks *rulebooks)
{
    SCRATCH(arena);
    colony_unfold_until(&arena, colony, tick);
    colony_skip_to(colony, tick);
    colony_fold(colony, shelf, rulebooks);
}

/* As a room does it: an input that is refused is undone by putting back the Colony alone. */
static void apply_folded(Colony *colony, const char *input, Shelf *shelf, Rulebooks *rulebooks)
{
    SCRATCH(arena);
    Colony before = *colony;
    colony_unfold(&arena, colony);
    if (colony_apply(&arena, colony, parse(&arena, arena_format(&arena, "{'type': %s}", input))).error)
        *colony = before;
    colony->news_count = 0;
    colony_fold(colony, shelf, rulebooks);
}

TEST(a_colony_that_is_folded_between_changes_plays_as_one_that_is_not)
{
    Rng rng = {7};
    Shelf shelf = {0};
    Rulebooks rulebooks = {0};
    Setting setting = {.has_specialists = true, .first_raid_ticks = 3000};
    Colony *open = found_industry(ARENA, 7, 200, setting), *folded = colony_copy(ARENA, open);
    for (int round = 0; round < 500; round++) {
        SCRATCH(arena);
        for (uint64_t steps = rng_below(&rng, 60); steps; steps--) {
            colony_skip_to(open, open->tick + (rng_below(&rng, 20) ? 1 : 50));
            skip_folded(folded, open->tick, &shelf, &rulebooks);
        }
        const char *input = random_input(&arena, &rng, open, setting);
        Status status = apply(&arena, open, "{'type': %s}", input);
        assert_true(!status.error || status.error->refusal);
        apply_folded(folded, input, &shelf, &rulebooks);
        if (round % 20 == 19)
            assert_string_equal(colony_hash(&arena, folded), colony_hash(&arena, open));
    }
    assert_true(open->winters && open->raids_won + open->raids_lost > 3 && open->conveyed);
    shelf_free(&shelf);
}

TEST(folded_colonies_share_equal_rules_for_as_long_as_any_has_them)
{
    Shelf shelves[2] = {0};
    Rulebooks rulebooks = {0};
    Colony *one = found(ARENA, 1, DAY), *other = found(ARENA, 2, DAY);
    colony_fold(one, &shelves[0], &rulebooks);
    colony_fold(other, &shelves[1], &rulebooks);
    assert_ptr_equal(one->rules, other->rules);
    assert_ptr_equal(one->battle, other->battle);
    const char *hash = colony_hash(ARENA, other);
    apply_folded(one, arena_format(ARENA, "'rules', 'rules': %s", rules(ARENA, JOBS_BY_NEED, HOUR, "")), &shelves[0],
                 &rulebooks);
    assert_int_equal(one->rules->raid_every_ticks, HOUR);
    shelf_free(&shelves[0]);
    assert_string_equal(colony_hash(ARENA, other), hash);
    shelf_free(&shelves[1]);
    assert_true(LIST_EMPTY(&rulebooks));
}

RUN(CASE(a_colony_that_is_folded_between_changes_plays_as_one_that_is_not),
    CASE(folded_colonies_share_equal_rules_for_as_long_as_any_has_them),
    CASE(goods_are_conserved_through_any_building_demolishing_or_reload),
    CASE(skipping_saving_and_loading_at_random_give_the_same_state_as_stepping))
