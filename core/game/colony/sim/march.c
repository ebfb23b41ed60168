#include "game/colony/sim/march.h"

#include "game/colony/sim/ways.h"

enum {
    ORIGIN_TILES = 20,
    LOOTING_TICKS = 12,
    WRECKING_TICKS = 18,
    SWING_LAPSES_TICKS = 3, /* with nobody there to say whom it hits */
};

/* On the line from the door through that offset: at the offset, or else just outside the furthest wall. */
static int32_t outside_the_walls(const Colony *colony, int32_t across, int32_t down)
{
    int32_t door = colony->ways.door, origin = NONE;
    bool is_owed = false;
    for (int32_t out = 1;; out++) {
        Area place = {door % COLONY_SIZE + across * out / ORIGIN_TILES, door / COLONY_SIZE + down * out / ORIGIN_TILES,
                      1, 1};
        if (!area_is_on_map(place))
            return origin == NONE ? door : origin;
        int32_t tile = tile_of(place.x, place.y);
        is_owed |= out <= ORIGIN_TILES || colony->walls[tile];
        origin = is_owed ? tile : origin;
        is_owed &= colony->walls[tile] || is_built_on(colony, tile);
    }
}

int32_t march_choose_origin(Colony *colony)
{
    int32_t along = (int32_t)rng_below(&colony->rng, 2 * ORIGIN_TILES + 1) - ORIGIN_TILES;
    uint64_t side = rng_below(&colony->rng, 4);
    int32_t out = side & 1 ? ORIGIN_TILES : -ORIGIN_TILES, across = side & 2 ? along : out,
            down = side & 2 ? out : along;
    if (colony->rules->raid_tactics)
        return outside_the_walls(colony, across, down);
    /* Without tactics they start on ground from which the door can be reached. No step is shorter than 10. */
    int32_t tile = ways_nearest_reachable(colony, colony->ways.door + tile_of(across, down));
    return ways_within(colony, ways_from_door(), tile, 10 * (MAX_ROUTE_TILES - 1));
}

void march_choose_targets(Colony *colony)
{
    Battle *battle = colony->battle;
    bool is_taken[MAX_BUILDINGS] = {true};
    int32_t route = MAX_WAVES;
    for (Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++) {
        if (goblin->kind.role != WRECKER || route == MAX_ROUTES)
            continue;
        int32_t least = INT32_MAX;
        EACH_BUILDING (const Building, building, colony) {
            int32_t slot = (int32_t)(building - colony->buildings), stand = colony->ways.access[slot].stand;
            if (is_taken[slot] || building->damaged || stand == NONE)
                continue;
            int32_t rank = ways_square_gap(stand, battle->origins[goblin->wave]) +
                           (kind_of(colony, building)->attack ? 0 : 2 * COLONY_TILES);
            goblin->target = rank < least ? slot : goblin->target;
            least = MIN(least, rank);
        }
        is_taken[goblin->target] = true;
        goblin->route = goblin->target ? route++ : 0;
    }
}

/* `field` is from the origin. Of a way that is too long, the start is left off. */
static void keep_route(Colony *colony, int32_t route, Field field, int32_t goal)
{
    int16_t backwards[MAX_ROUTE_TILES] = {(int16_t)goal};
    int32_t length = 1;
    for (; ways_distance(colony, field, goal) != 0 && length < MAX_ROUTE_TILES; length++)
        backwards[length] = (int16_t)(goal = ways_descend(colony, field, goal));
    for (int32_t i = 0; i < length; i++)
        colony->battle->routes[route][i] = backwards[length - 1 - i];
    colony->battle->route_lengths[route] = length;
}

static int32_t goal_of(const Colony *colony, const Goblin *goblin)
{
    bool has_target =
        goblin->route && colony->buildings[goblin->target].stands && colony->ways.access[goblin->target].stand != NONE;
    return has_target ? colony->ways.access[goblin->target].stand : colony->ways.door;
}

static int32_t route_of(const Goblin *goblin)
{
    return goblin->route ? goblin->route : goblin->wave;
}

static void find_routes_of_wave(Colony *colony, int32_t wave)
{
    const Battle *battle = colony->battle;
    Goals goals = {0};
    Survey survey;
    for (const Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++)
        survey_add_goal(&goals, goblin->wave == wave ? goal_of(colony, goblin) : NONE);
    Field field = ways_measure(colony, AS_GOBLIN, battle->origins[wave], &goals, &survey);
    for (const Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++)
        if (goblin->wave == wave)
            keep_route(colony, route_of(goblin), field, goal_of(colony, goblin));
}

/* Without tactics, a wave goes the way that a colonist would. */
static void find_plain_route(Colony *colony, int32_t wave)
{
    Battle *battle = colony->battle;
    int32_t tile = ways_nearest_reachable(colony, battle->origins[wave]), length = 0;
    for (; tile != colony->ways.door && length < MAX_ROUTE_TILES - 1;
         tile = ways_descend(colony, ways_from_door(), tile))
        battle->routes[wave][length++] = (int16_t)tile;
    battle->routes[wave][length] = (int16_t)tile;
    battle->route_lengths[wave] = length + 1;
}

void march_find_routes(Colony *colony)
{
    if (!colony->battle->goblin_count)
        return;
    for (int wave = 0; wave < MAX_WAVES; wave++) {
        if (colony->battle->has_tactics)
            find_routes_of_wave(colony, wave);
        else
            find_plain_route(colony, wave);
    }
    memset(colony->battle->shots, NONE, sizeof colony->battle->shots);
}

int32_t march_tile(const Colony *colony, const Goblin *goblin)
{
    if (goblin->phase != MARCHING && goblin->phase != FLEEING)
        return NONE;
    return colony->battle
        ->routes[route_of(goblin)][MIN(goblin->step, colony->battle->route_lengths[route_of(goblin)] - 1)];
}

void march_wound(Goblin *goblin, int64_t damage)
{
    goblin->health = (int32_t)MAX(goblin->health - damage, 0);
    if (!goblin->health)
        goblin->phase = BEATEN;
}

static const Dent *dent_at(const Battle *battle, int32_t tile)
{
    const Dent *dent = battle->dents;
    while (dent < battle->dents + battle->dent_count && dent->tile != tile)
        dent++;
    return dent;
}

bool march_is_breached(const Colony *colony, int32_t tile)
{
    const Battle *battle = colony->battle;
    const Dent *dent = dent_at(battle, tile);
    return colony->walls[tile] & WALL_BROKEN || (colony->walls[tile] && dent < battle->dents + battle->dent_count &&
                                                 dent->damage >= wall_kind(colony, tile)->health);
}

/* Hits the wall on its next tile, if one stands there. With too many dents to keep count of, it climbs over. */
static bool batter(Colony *colony, Goblin *goblin)
{
    Battle *battle = colony->battle;
    int32_t tile = colony->battle->routes[route_of(goblin)][goblin->step + 1];
    Dent *dent = (Dent *)dent_at(battle, tile);
    if (!colony->walls[tile] || march_is_breached(colony, tile) || dent == battle->dents + MAX_DENTS)
        return false;
    if (dent == battle->dents + battle->dent_count)
        battle->dents[battle->dent_count++] = (Dent){.tile = tile};
    dent->damage += goblin->kind.hit;
    goblin->batters = tile + 1;
    return true;
}

/* An archer goes no nearer than a bowshot from the door. */
static bool has_arrived(const Colony *colony, const Goblin *goblin)
{
    int32_t range = goblin->kind.role == ARCHER ? goblin->kind.range : 0;
    return goblin->step >= colony->battle->route_lengths[route_of(goblin)] - 1 ||
           (range && ways_square_gap(march_tile(colony, goblin), colony->ways.door) <= range * range);
}

/* An archer stays for as long as going in and looting would have taken. */
static int64_t stay_of(const Goblin *goblin)
{
    if (goblin->kind.role == ARCHER)
        return LOOTING_TICKS + (int64_t)2 * goblin->kind.range * goblin->kind.step_ticks;
    return goblin->target ? WRECKING_TICKS : LOOTING_TICKS;
}

static void turn_back(Colony *colony, Goblin *goblin)
{
    Building *target = &colony->buildings[goblin->target];
    goblin->phase = FLEEING;
    if (!goblin->target || !target->stands || target->damaged)
        return;
    target->damaged = true;
    colony->battle->wrecked++;
}

void march_move(Colony *colony, Goblin *goblin)
{
    if (goblin->swings_at && colony->tick >= goblin->swings_at + SWING_LAPSES_TICKS)
        goblin->swings_at = goblin->aim = 0;
    if (goblin->phase >= BEATEN || goblin->swings_at || colony->tick < goblin->moves_at)
        return;
    goblin->moves_at = colony->tick + goblin->kind.step_ticks;
    goblin->batters = 0;
    if (goblin->phase == COMING)
        goblin->phase = MARCHING;
    else if (goblin->phase == MARCHING && has_arrived(colony, goblin))
        turn_back(colony, goblin);
    else if (goblin->phase == FLEEING && goblin->step == 0)
        goblin->phase = ESCAPED;
    else if (goblin->phase == FLEEING)
        goblin->step--;
    else if (!batter(colony, goblin))
        goblin->step++;
    if (goblin->phase != MARCHING || !has_arrived(colony, goblin))
        return;
    const Building *target = &colony->buildings[goblin->target];
    goblin->moves_at = colony->tick + stay_of(goblin);
    goblin->batters = goblin->target ? tile_of(target->x + target->width / 2, target->y + target->height / 2) + 1 : 0;
}
