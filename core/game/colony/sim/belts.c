#include "game/colony/sim/belts.h"

#include "base/text.h"
#include "game/colony/sim/depots.h"
#include "game/colony/sim/site.h"
#include "game/colony/sim/stock.h"

_Static_assert(MAX_BELT_TILES + BELT_HOPPER < 63, "a belt's goods fit in a word, and leave its top bit clear");

static uint64_t lowest(int64_t bits)
{
    return (UINT64_C(1) << MIN(bits, 63)) - 1;
}

int32_t belts_step_ticks(const Colony *colony, const Belt *belt)
{
    return MAX(colony->rules->buildings[belt->kind].step_ticks, 1);
}

/* Since `moved_at`. After 64 of them, nothing is left to move. */
static uint32_t count_steps(const Colony *colony, const Belt *belt)
{
    return (uint32_t)MIN(colony->tick - belt->moved_at, INT32_MAX) / (uint32_t)belts_step_ticks(colony, belt);
}

/* Unless it drains, the goods that reach the end queue there, and the rest move on together. */
static inline uint64_t goods_after(const Belt *belt, int64_t steps)
{
    int32_t queued = belt->drains ? 0 : __builtin_ctzll(~belt->goods);
    uint64_t moving = belt->goods >> queued << queued;
    for (; !belt->drains && moving && __builtin_ctzll(moving) - steps <= queued; moving &= moving - 1)
        queued++;
    return lowest(queued) | moving >> MIN(steps, 63);
}

uint64_t belts_goods_now(const Colony *colony, const Belt *belt)
{
    return goods_after(belt, count_steps(colony, belt));
}

/* Every belt steps on the multiples of its step's ticks, which is what lets a client move the goods. */
static int64_t last_step(const Colony *colony, const Belt *belt)
{
    return colony->tick - colony->tick % belts_step_ticks(colony, belt);
}

static void settle(Colony *colony, Belt *belt)
{
    if (colony->tick - belt->moved_at < belts_step_ticks(colony, belt))
        return;
    uint64_t before = belt->goods;
    int64_t steps = count_steps(colony, belt);
    belt->goods = goods_after(belt, steps);
    belt->moved_at = steps < 64 ? belt->moved_at + steps * belts_step_ticks(colony, belt) : last_step(colony, belt);
    if (!belt->drains)
        return;
    Load arrived = {belt->resource, __builtin_popcountll(before & lowest(steps))};
    if (arrived.amount && belt->to)
        depots_drop(colony, belt->to, arrived);
    else if (arrived.amount)
        stock_arrive(colony, arrived, false);
}

int32_t belts_find_supply(Colony *colony, uint32_t belts, Load load)
{
    for (; belts; belts &= belts - 1) {
        Belt *belt = &colony->belts[__builtin_ctz(belts)];
        if (belt->resource != load.resource || belt->drains)
            continue;
        settle(colony, belt);
        if (__builtin_ctzll(~belt->goods) >= load.amount)
            return __builtin_ctz(belts);
    }
    return NONE;
}

void belts_take(Belt *belt, int32_t amount)
{
    belt->goods &= ~lowest(amount);
}

/* The first free place in the hopper. */
static int32_t top_of(const Belt *belt)
{
    return MAX(belt->goods ? 64 - __builtin_clzll(belt->goods) : 0, belt->length);
}

int32_t belts_find_room(Colony *colony, uint32_t belts, Load load)
{
    int32_t found = NONE, most = load.amount - 1;
    if (colony->resources[load.resource].stock < colony->resources[load.resource].reserve)
        belts &= colony->ways.draining_belts;
    for (; belts; belts &= belts - 1) {
        Belt *belt = &colony->belts[__builtin_ctz(belts)];
        if (belt->resource != load.resource)
            continue;
        settle(colony, belt);
        int32_t room = belt->length + BELT_HOPPER - top_of(belt) - belt->promised;
        if (belt->drains &&
            (stock_room(colony, load.resource) < load.amount || (belt->to && depots_is_full(colony, belt->to))))
            continue;
        found = room > most ? __builtin_ctz(belts) : found;
        most = MAX(most, room);
    }
    return found;
}

void belts_put(Colony *colony, Belt *belt, int32_t amount)
{
    settle(colony, belt);
    belt->goods |= lowest(amount) << top_of(belt) & lowest(belt->length + BELT_HOPPER);
    belt->promised -= amount;
    colony->conveyed += amount;
    if (!belt->drains)
        colony->resources[belt->resource].incoming -= amount;
}

void belts_drain(Colony *colony)
{
    for (uint32_t belts = colony->ways.draining_belts; belts; belts &= belts - 1)
        settle(colony, &colony->belts[__builtin_ctz(belts)]);
}

const Belt *belts_at(const Colony *colony, int32_t tile)
{
    EACH_BELT(const Belt, belt, colony)
    for (int32_t i = 0; i < belt->length; i++)
        if (belt->tiles[i] == tile)
            return belt;
    return NULL;
}

Status belts_remove(Arena *arena, Colony *colony, Belt *belt)
{
    stock_put_back(colony, (Load){belt->resource, __builtin_popcountll(belt->goods)});
    TRY(stock_add_cost(arena, colony, colony->rules->buildings[belt->kind].cost,
                       belt->length * colony->rules->refund_percent));
    *belt = (Belt){0};
    return OK;
}

/* The buildings that one end of a new belt could be meant for. */
typedef struct End {
    int32_t count, buildings[4];
} End;

/* Takes the tiles of a drag. Those on a building, before or after the rest, name that end. */
static Status trace(Arena *arena, const Colony *colony, Value places, Belt *belt, End *from, End *to)
{
    int32_t last = NONE;
    uint64_t taken[COLONY_SIZE] = {0};
    EACH_ITEM (place, places) {
        Area site = site_area_in(*place, 1, 1);
        int32_t tile = tile_of(site.x, site.y);
        bool follows = last == NONE || abs(site.x - last % COLONY_SIZE) + abs(site.y - last / COLONY_SIZE) == 1;
        if (!area_is_on_map(site) || !follows || taken[site.y] >> site.x & 1)
            return refusal(arena, "bad_belt", "A conveyor is one unbroken line.");
        taken[site.y] |= UINT64_C(1) << site.x;
        last = tile;
        int32_t building = building_slot_at(colony, tile);
        End *end = belt->length ? to : from;
        if (building != NONE) {
            *end = end == to && to->count ? *to : (End){1, {building}};
        } else if (to->count || has_node(colony, tile) || is_walled(colony, tile) || is_belted(colony, tile)) {
            return site_refuse_blocked(arena);
        } else if (belt->length == MAX_BELT_TILES) {
            return refusal_with(arena, "belt_too_long", "A conveyor can be at most {most} tiles long.",
                                V_MAP({"most", v_int(MAX_BELT_TILES)}));
        } else {
            belt->tiles[belt->length++] = (int16_t)tile;
        }
    }
    return belt->length ? OK : refusal(arena, "bad_belt", "A conveyor is one unbroken line.");
}

static End beside(const Colony *colony, int32_t tile)
{
    static const int8_t SIDES[4][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    End end = {0};
    for (int side = 0; side < 4; side++) {
        const Building *building =
            colony_building_at(colony, tile % COLONY_SIZE + SIDES[side][0], tile / COLONY_SIZE + SIDES[side][1]);
        if (building)
            end.buildings[end.count++] = (int32_t)(building - colony->buildings);
    }
    return end;
}

static bool accepts(const Colony *colony, int32_t building, Load load, const char *wanted)
{
    const BuildingKind *kind = kind_of(colony, &colony->buildings[building]);
    bool takes = !building || colony->ways.links[building].depot;
    for (int i = 0; i < MAX_INPUTS && kind->inputs[i].amount && kind->output.amount; i++)
        takes |= kind->inputs[i].resource == load.resource;
    return takes && load.amount && load.amount <= BELT_HOPPER &&
           (!wanted || text_equal(wanted, colony->rules->resources[load.resource].id));
}

/* What the one yields and the other takes, or NONE. Of what a camp gathers, it is that with the most nodes. */
static int32_t find_cargo(const Colony *colony, int32_t from, int32_t to, const char *wanted)
{
    Load output = kind_of(colony, &colony->buildings[from])->output;
    int32_t nodes[MAX_RESOURCES] = {0}, best = accepts(colony, to, output, wanted) ? output.resource : NONE;
    for (int32_t i = 0; i < colony->ways.access[from].near_count; i++) {
        const NodeKind *node = &colony->rules->nodes[colony->nodes[near_nodes(colony, from)[i].slot].kind];
        if (accepts(colony, to, (Load){node->resource, node->amount}, wanted) &&
            ++nodes[node->resource] > (best == NONE ? 0 : nodes[best]))
            best = node->resource;
    }
    return from == to ? NONE : best;
}

static Status connect_ends(Arena *arena, const Colony *colony, Belt *belt, End from, End to, const char *wanted)
{
    from = from.count ? from : beside(colony, belt->tiles[0]);
    to = to.count ? to : beside(colony, belt->tiles[belt->length - 1]);
    if (!from.count || !to.count)
        return refusal(arena, "belt_ends", "A conveyor must run from one building to another.");
    for (int32_t pair = 0; pair < from.count * to.count; pair++) {
        belt->from = (uint8_t)from.buildings[pair / to.count];
        belt->to = (uint8_t)to.buildings[pair % to.count];
        int32_t resource = find_cargo(colony, belt->from, belt->to, wanted);
        belt->resource = (uint8_t)MAX(resource, 0);
        if (resource != NONE)
            return OK;
    }
    return refusal(arena, "belt_goods", "The building at its end takes nothing that the one at its start makes.");
}

Status belts_lay(Arena *arena, Colony *colony, Value input)
{
    int32_t kind = rules_building_kind(colony->rules, value_text(input, "kind"));
    TRY(site_check_kind(arena, colony, kind, kind != NONE && colony->rules->buildings[kind].laid == LAID_BELT));
    Belt belt = {.kind = (uint8_t)kind}, *slot = colony->belts;
    End from = {0}, to = {0};
    TRY(trace(arena, colony, value_get(input, "tiles"), &belt, &from, &to));
    TRY(connect_ends(arena, colony, &belt, from, to, value_text(input, "resource")));
    while (slot < colony->belts + MAX_BELTS && slot->length)
        slot++;
    if (slot == colony->belts + MAX_BELTS)
        return refusal_with(arena, "too_many_belts", "A colony can have at most {most} conveyors.",
                            V_MAP({"most", v_int(MAX_BELTS)}));
    belt.moved_at = last_step(colony, &belt);
    *slot = belt;
    return stock_add_cost(arena, colony, colony->rules->buildings[kind].cost, -100 * belt.length);
}
