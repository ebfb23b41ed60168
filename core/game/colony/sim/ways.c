#include "game/colony/sim/ways.h"

enum { ROAD_EFFORT = 1, GRASS_EFFORT = 2, THICKET_EFFORT = 5, CLIMB_EFFORT = 100 };
enum { STRAIGHT = 5, DIAGONAL = 7, TILE_BITS = 12 };

static const int8_t STEPS[8][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

/* A binary heap of distance << TILE_BITS | tile. A tile goes in at most once for each neighbour. */
typedef struct Frontier {
    int32_t count;
    uint32_t entries[8 * COLONY_TILES];
} Frontier;

static void push(Frontier *frontier, uint32_t entry)
{
    int32_t at = frontier->count++;
    for (; at && frontier->entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
        frontier->entries[at] = frontier->entries[(at - 1) / 2];
    frontier->entries[at] = entry;
}

static uint32_t pop(Frontier *frontier)
{
    uint32_t *entries = frontier->entries, first = entries[0], last = entries[--frontier->count];
    int32_t at = 0;
    for (int32_t child; (child = 2 * at + 1) < frontier->count; at = child) {
        child += child + 1 < frontier->count && entries[child + 1] < entries[child];
        if (entries[child] >= last)
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return first;
}

static inline bool is_open(const Colony *colony, int32_t x, int32_t y)
{
    return (uint32_t)x < COLONY_SIZE && (uint32_t)y < COLONY_SIZE && colony->ways.building_at[tile_of(x, y)] == NONE &&
           !is_walled(colony, tile_of(x, y));
}

/* What a goblin makes of whatever stands on a tile. A grunt takes about a step's time for each 3 of a wall's health. */
static inline int32_t hindrance(const Colony *colony, int32_t tile)
{
    if (colony->ways.building_at[tile] != NONE)
        return CLIMB_EFFORT;
    return colony->walls[tile] && !(colony->walls[tile] & WALL_BROKEN)
               ? MIN(1 + wall_kind(colony, tile)->health / 3, CLIMB_EFFORT)
               : 0;
}

static inline int32_t effort(const Colony *colony, int32_t tile)
{
    if (colony->roads[tile])
        return ROAD_EFFORT;
    return colony->ways.node_at[tile] == NONE ? GRASS_EFFORT : THICKET_EFFORT;
}

/* Gives the neighbour in that direction, or NONE. Nobody cuts the corner of a building or a wall. */
__attribute__((always_inline)) static inline int32_t step(const Colony *colony, Gait gait, int32_t tile, int direction,
                                                          int32_t *cost)
{
    int32_t x = tile % COLONY_SIZE, y = tile / COLONY_SIZE, to_x = x + STEPS[direction][0],
            to_y = y + STEPS[direction][1], next = tile_of(to_x, to_y), more = 0;
    if ((uint32_t)to_x >= COLONY_SIZE || (uint32_t)to_y >= COLONY_SIZE || (gait == BY_CART && !colony->roads[next]))
        return NONE;
    if (gait == AS_GOBLIN) {
        more = hindrance(colony, tile) + hindrance(colony, next);
        if (direction >= 4 && (more || hindrance(colony, tile_of(to_x, y)) || hindrance(colony, tile_of(x, to_y))))
            return NONE;
    } else if (!is_open(colony, to_x, to_y) || !is_open(colony, to_x, y) || !is_open(colony, x, to_y)) {
        return NONE;
    }
    *cost = (effort(colony, tile) + effort(colony, next) + more) * (direction < 4 ? STRAIGHT : DIAGONAL);
    return next;
}

void ways_add_goal(Goals *goals, int32_t tile)
{
    if (tile == NONE || goals->tiles[tile])
        return;
    goals->tiles[tile] = true;
    goals->count++;
}

Field ways_measure(const Colony *colony, Gait gait, int32_t from, const Goals *goals, int32_t distance[COLONY_TILES])
{
    Frontier frontier;
    frontier.count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        distance[tile] = UNREACHABLE;
    distance[from] = 0;
    push(&frontier, (uint32_t)from);
    for (int32_t unmet = goals ? goals->count : 1; unmet && frontier.count;) {
        uint32_t entry = pop(&frontier);
        int32_t tile = (int32_t)(entry % COLONY_TILES), cost = 0;
        if ((int32_t)(entry >> TILE_BITS) != distance[tile])
            continue;
        unmet -= goals && goals->tiles[tile];
        for (int direction = 0; direction < 8; direction++) {
            int32_t next = step(colony, gait, tile, direction, &cost);
            if (next == NONE || distance[next] <= distance[tile] + cost)
                continue;
            distance[next] = distance[tile] + cost;
            push(&frontier, (uint32_t)distance[next] << TILE_BITS | (uint32_t)next);
        }
    }
    return (Field){gait, distance};
}

int32_t ways_descend(const Colony *colony, Field field, int32_t tile)
{
    for (int direction = 0;; direction++) {
        ASSERT(direction < 8);
        int32_t cost = 0, next = step(colony, field.gait, tile, direction, &cost);
        if (next != NONE && field.distance[next] == field.distance[tile] - cost)
            return next;
    }
}

int32_t ways_within(const Colony *colony, Field field, int32_t tile, int64_t distance)
{
    while (field.distance[tile] > MAX(distance, 0))
        tile = ways_descend(colony, field, tile);
    return tile;
}

int32_t ways_square_gap(int32_t tile, int32_t other)
{
    int32_t across = tile % COLONY_SIZE - other % COLONY_SIZE, down = tile / COLONY_SIZE - other / COLONY_SIZE;
    return across * across + down * down;
}

int32_t ways_nearest_reachable(const Colony *colony, int32_t tile)
{
    if (colony->ways.distance[tile] != UNREACHABLE)
        return tile;
    int32_t nearest = colony->ways.door;
    for (int32_t other = 0; other < COLONY_TILES; other++)
        if (colony->ways.distance[other] != UNREACHABLE &&
            ways_square_gap(tile, other) < ways_square_gap(tile, nearest))
            nearest = other;
    return nearest;
}

int16_t ways_stand_beside(Field field, Area area)
{
    int32_t best = NONE, least = UNREACHABLE;
    for (int32_t y = area.y - 1; y <= area.y + area.height; y++) {
        for (int32_t x = area.x - 1; x <= area.x + area.width; x++) {
            bool beside = (x < area.x || x == area.x + area.width) != (y < area.y || y == area.y + area.height);
            if (!beside || !area_is_on_map((Area){x, y, 1, 1}) || field.distance[tile_of(x, y)] >= least)
                continue;
            best = tile_of(x, y);
            least = field.distance[best];
        }
    }
    return (int16_t)best;
}

/* Ring by ring, so that it is the nearest that are kept. */
static void find_near_nodes(Colony *colony, int32_t slot)
{
    Ways *ways = &colony->ways;
    const Building *camp = &colony->buildings[slot];
    const BuildingKind *kind = kind_of(colony, camp);
    ways->near_counts[slot] = 0;
    for (int32_t ring = 1; kind->gathers && ring <= kind->range; ring++) {
        int32_t top = camp->y - ring, bottom = camp->y + camp->height - 1 + ring, across = camp->width - 1 + 2 * ring;
        for (int32_t y = top; y <= bottom; y++) {
            for (int32_t x = camp->x - ring; x <= camp->x - ring + across; x += y == top || y == bottom ? 1 : across) {
                int16_t node = is_open(colony, x, y) ? ways->node_at[tile_of(x, y)] : NONE;
                bool wanted =
                    node != NONE && kind->gathers >> colony->nodes[node].kind & 1 && ways->node_stands[node] != NONE;
                if (wanted && ways->near_counts[slot] < MAX_NEAR_NODES)
                    ways->near_nodes[slot][ways->near_counts[slot]++] = node;
            }
        }
    }
}

void ways_index(Colony *colony)
{
    Ways *ways = &colony->ways;
    const Building *mill = colony->buildings;
    ways->door = tile_of(mill->x + mill->width / 2, MIN(mill->y + mill->height, COLONY_SIZE - 1));
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        ways->building_at[tile] = ways->node_at[tile] = NONE;
    for (int32_t node = 0; node < colony->node_count; node++)
        ways->node_at[tile_of(colony->nodes[node].x, colony->nodes[node].y)] = (int16_t)node;
    EACH_BUILDING (const Building, each, colony)
        for (int32_t i = 0; i < each->width * each->height; i++)
            ways->building_at[tile_of(each->x + i % each->width, each->y + i / each->width)] =
                (int16_t)(each - colony->buildings);
    memset(ways->belted, 0, sizeof ways->belted);
    EACH_BELT(const Belt, belt, colony)
    for (int32_t i = 0; i < belt->length; i++)
        ways->belted[belt->tiles[i] / COLONY_SIZE] |= UINT64_C(1) << belt->tiles[i] % COLONY_SIZE;
}

void ways_rebuild(Colony *colony)
{
    ways_index(colony);
    colony->ways.workplace_count = 0;
    Field field = ways_measure(colony, ON_FOOT, colony->ways.door, NULL, colony->ways.distance);
    for (int32_t node = 0; node < colony->node_count; node++)
        colony->ways.node_stands[node] =
            ways_stand_beside(field, (Area){colony->nodes[node].x, colony->nodes[node].y, 1, 1});
    EACH_BUILDING (const Building, each, colony) {
        int32_t slot = (int32_t)(each - colony->buildings);
        colony->ways.building_stands[slot] = ways_stand_beside(field, area_of(each));
        find_near_nodes(colony, slot);
        if (kind_of(colony, each)->workers)
            colony->ways.workplaces[colony->ways.workplace_count++] = (uint8_t)slot;
    }
}
