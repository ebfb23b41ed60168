#include "game/colony/sim/ways.h"

/* In `homeward`, in place of a direction. */
enum { NO_WAY = 15 };

Field ways_measure(const Colony *colony, Gait gait, int32_t from, const Goals *goals, Survey *survey)
{
    survey_measure(survey, colony, gait, from, goals);
    return (Field){survey};
}

static int homeward(const Colony *colony, int32_t tile)
{
    return colony->ways.ground->homeward[tile / 2] >> tile % 2 * 4 & 15;
}

bool ways_is_reachable(const Colony *colony, int32_t tile)
{
    return homeward(colony, tile) != NO_WAY;
}

int32_t ways_descend(const Colony *colony, Field field, int32_t tile)
{
    int direction = field.survey ? field.survey->marks[tile] % DIRECTIONS : homeward(colony, tile);
    ASSERT(direction < DIRECTIONS);
    return survey_neighbour(tile, direction);
}

int32_t ways_distance(const Colony *colony, Field field, int32_t tile)
{
    if (field.survey)
        return field.survey->marks[tile] == UNREACHABLE ? UNREACHABLE : field.survey->marks[tile] >> DIRECTION_BITS;
    if (!ways_is_reachable(colony, tile))
        return UNREACHABLE;
    int32_t distance = 0;
    for (int32_t next; tile != colony->ways.door; tile = next) {
        next = ways_descend(colony, field, tile);
        distance += survey_step_cost(colony, tile, next);
    }
    return distance;
}

int32_t ways_within(const Colony *colony, Field field, int32_t tile, int64_t distance)
{
    for (int32_t left = ways_distance(colony, field, tile), next; left > MAX(distance, 0); tile = next) {
        next = ways_descend(colony, field, tile);
        left -= survey_step_cost(colony, tile, next);
    }
    return tile;
}

int32_t ways_square_gap(int32_t tile, int32_t other)
{
    int32_t across = tile % COLONY_SIZE - other % COLONY_SIZE, down = tile / COLONY_SIZE - other / COLONY_SIZE;
    return across * across + down * down;
}

int32_t ways_nearest_reachable(const Colony *colony, int32_t tile)
{
    if (ways_is_reachable(colony, tile))
        return tile;
    int32_t nearest = colony->ways.door;
    for (int32_t other = 0; other < COLONY_TILES; other++)
        if (ways_is_reachable(colony, other) && ways_square_gap(tile, other) < ways_square_gap(tile, nearest))
            nearest = other;
    return nearest;
}

int16_t ways_stand_beside(const Colony *colony, Field field, Area area)
{
    int32_t best = NONE, least = UNREACHABLE;
    for (int32_t y = area.y - 1; y <= area.y + area.height; y++) {
        for (int32_t x = area.x - 1; x <= area.x + area.width; x++) {
            bool beside = (x < area.x || x == area.x + area.width) != (y < area.y || y == area.y + area.height);
            if (!beside || !area_is_on_map((Area){x, y, 1, 1}))
                continue;
            int32_t distance = ways_distance(colony, field, tile_of(x, y));
            best = distance < least ? tile_of(x, y) : best;
            least = MIN(distance, least);
        }
    }
    return (int16_t)best;
}

static void add_near_node(Colony *colony, Field field, Access *access, int16_t slot)
{
    int16_t stand = ways_stand_beside(colony, field, area_of_node(&colony->nodes[slot]));
    if (stand == NONE || access->near_count == MAX_NEAR_NODES)
        return;
    access->near_count++;
    colony->ways.near[colony->ways.near_count++] =
        (NearNode){.distance = ways_distance(colony, field, stand), .slot = slot, .stand = stand};
}

/* Ring by ring, so that it is the nearest that are kept. */
static void find_near_nodes(Colony *colony, Field field, const int16_t node_at[COLONY_TILES], const Building *camp)
{
    Access *access = &colony->ways.access[camp - colony->buildings];
    const BuildingKind *kind = kind_of(colony, camp);
    for (int32_t ring = 1; kind->gathers && ring <= kind->range && access->near_count < MAX_NEAR_NODES; ring++) {
        int32_t top = camp->y - ring, bottom = camp->y + camp->height - 1 + ring, across = camp->width - 1 + 2 * ring;
        for (int32_t y = top; y <= bottom; y++) {
            for (int32_t x = camp->x - ring; x <= camp->x - ring + across; x += y == top || y == bottom ? 1 : across) {
                int16_t node = area_is_on_map((Area){x, y, 1, 1}) ? node_at[tile_of(x, y)] : NONE;
                if (node != NONE && !is_walled(colony, tile_of(x, y)) && kind->gathers >> colony->nodes[node].kind & 1)
                    add_near_node(colony, field, access, node);
            }
        }
    }
}

void ways_index(Colony *colony)
{
    Ground *ground = colony->ways.ground;
    const Building *mill = colony->buildings;
    colony->ways.door = tile_of(mill->x + mill->width / 2, MIN(mill->y + mill->height, COLONY_SIZE - 1));
    ground->built = ground->planted = ground->belted = (TileSet){0};
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++)
        tile_set_put(&ground->planted, tile_of(node->x, node->y), true);
    EACH_BUILDING (const Building, each, colony)
        for (int32_t i = 0; i < each->width * each->height; i++)
            tile_set_put(&ground->built, tile_of(each->x + i % each->width, each->y + i / each->width), true);
    EACH_BELT(const Belt, belt, colony)
    for (int32_t i = 0; i < belt->length; i++)
        tile_set_put(&ground->belted, belt->tiles[i], true);
}

static void keep_ways_home(Colony *colony, const Survey *survey)
{
    uint8_t *steps = memset(colony->ways.ground->homeward, 0, COLONY_TILES / 2);
    for (uint32_t tile = 0; tile < COLONY_TILES; tile++) {
        int direction = survey->marks[tile] == UNREACHABLE ? NO_WAY : survey->marks[tile] % DIRECTIONS;
        steps[tile / 2] |= (uint8_t)(direction << tile % 2 * 4);
    }
}

void ways_rebuild(Colony *colony)
{
    Ways *ways = &colony->ways;
    Survey survey;
    int16_t node_at[COLONY_TILES];
    ways_index(colony);
    Field field = ways_measure(colony, ON_FOOT, ways->door, NULL, &survey);
    keep_ways_home(colony, &survey);
    memset(node_at, NONE, sizeof node_at);
    for (int32_t node = 0; node < colony->node_count; node++)
        node_at[tile_of(colony->nodes[node].x, colony->nodes[node].y)] = (int16_t)node;
    ways->workplace_count = ways->near_count = 0;
    for (int32_t slot = 0; slot < colony->building_slots; slot++) {
        const Building *each = &colony->buildings[slot];
        int16_t stand = each->stands ? ways_stand_beside(colony, field, area_of(each)) : NONE;
        ways->access[slot] = (Access){.distance = stand == NONE ? UNREACHABLE : ways_distance(colony, field, stand),
                                      .stand = stand,
                                      .first_near = (uint16_t)ways->near_count};
        if (!each->stands)
            continue;
        find_near_nodes(colony, field, node_at, each);
        if (kind_of(colony, each)->workers)
            ways->workplaces[ways->workplace_count++] = (uint8_t)slot;
    }
}
