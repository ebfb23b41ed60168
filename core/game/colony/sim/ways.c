#include "game/colony/sim/ways.h"

enum { ROAD_EFFORT = 1, GRASS_EFFORT = 2, THICKET_EFFORT = 5, STRAIGHT = 5, DIAGONAL = 7, TILE_BITS = 12 };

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

static bool is_open(const Colony *colony, int32_t x, int32_t y)
{
    return area_is_on_map((Area){x, y, 1, 1}) && colony->ways.building_at[tile_of(x, y)] == NONE;
}

static int32_t effort(const Colony *colony, int32_t tile)
{
    if (colony->roads[tile])
        return ROAD_EFFORT;
    return colony->ways.node_at[tile] == NONE ? GRASS_EFFORT : THICKET_EFFORT;
}

/* Gives the neighbour in that direction, or NONE. Nobody cuts the corner of a building. */
static int32_t step(const Colony *colony, int32_t tile, int direction, int32_t *cost)
{
    int32_t x = tile % COLONY_SIZE, y = tile / COLONY_SIZE, to_x = x + STEPS[direction][0],
            to_y = y + STEPS[direction][1];
    if (!is_open(colony, to_x, to_y) || !is_open(colony, to_x, y) || !is_open(colony, x, to_y))
        return NONE;
    *cost = (effort(colony, tile) + effort(colony, tile_of(to_x, to_y))) * (direction < 4 ? STRAIGHT : DIAGONAL);
    return tile_of(to_x, to_y);
}

static void measure(Colony *colony)
{
    int32_t *distance = colony->ways.distance;
    Frontier frontier;
    frontier.count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        distance[tile] = UNREACHABLE;
    distance[colony->ways.door] = 0;
    for (push(&frontier, (uint32_t)colony->ways.door); frontier.count;) {
        uint32_t entry = pop(&frontier);
        int32_t tile = (int32_t)(entry % COLONY_TILES), cost = 0;
        for (int direction = 0; (int32_t)(entry >> TILE_BITS) == distance[tile] && direction < 8; direction++) {
            int32_t next = step(colony, tile, direction, &cost);
            if (next == NONE || distance[next] <= distance[tile] + cost)
                continue;
            distance[next] = distance[tile] + cost;
            push(&frontier, (uint32_t)distance[next] << TILE_BITS | (uint32_t)next);
        }
    }
}

int32_t ways_downhill(const Colony *colony, int32_t tile)
{
    const int32_t *distance = colony->ways.distance;
    for (int direction = 0;; direction++) {
        ASSERT(direction < 8);
        int32_t cost = 0, next = step(colony, tile, direction, &cost);
        if (next != NONE && distance[next] == distance[tile] - cost)
            return next;
    }
}

int32_t ways_within(const Colony *colony, int32_t tile, int64_t distance)
{
    while (colony->ways.distance[tile] > MAX(distance, 0))
        tile = ways_downhill(colony, tile);
    return tile;
}

static int32_t square_gap(int32_t a, int32_t b)
{
    int32_t across = a % COLONY_SIZE - b % COLONY_SIZE, down = a / COLONY_SIZE - b / COLONY_SIZE;
    return across * across + down * down;
}

int32_t ways_nearest_reachable(const Colony *colony, int32_t tile)
{
    if (colony->ways.distance[tile] != UNREACHABLE)
        return tile;
    int32_t nearest = colony->ways.door;
    for (int32_t other = 0; other < COLONY_TILES; other++)
        if (colony->ways.distance[other] != UNREACHABLE && square_gap(tile, other) < square_gap(tile, nearest))
            nearest = other;
    return nearest;
}

static int16_t stand_beside(const Colony *colony, Area area)
{
    int32_t best = NONE, least = UNREACHABLE;
    for (int32_t y = area.y - 1; y <= area.y + area.height; y++) {
        for (int32_t x = area.x - 1; x <= area.x + area.width; x++) {
            bool beside = (x < area.x || x == area.x + area.width) != (y < area.y || y == area.y + area.height);
            if (!beside || !is_open(colony, x, y) || colony->ways.distance[tile_of(x, y)] >= least)
                continue;
            best = tile_of(x, y);
            least = colony->ways.distance[best];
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
}

void ways_rebuild(Colony *colony)
{
    ways_index(colony);
    measure(colony);
    for (int32_t node = 0; node < colony->node_count; node++)
        colony->ways.node_stands[node] =
            stand_beside(colony, (Area){colony->nodes[node].x, colony->nodes[node].y, 1, 1});
    EACH_BUILDING (const Building, each, colony) {
        int32_t slot = (int32_t)(each - colony->buildings);
        colony->ways.building_stands[slot] = stand_beside(colony, (Area){each->x, each->y, each->width, each->height});
        find_near_nodes(colony, slot);
    }
}
