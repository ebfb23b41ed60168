#include "game/colony/sim/survey.h"

enum { ROAD_EFFORT = 1, GRASS_EFFORT = 2, THICKET_EFFORT = 5, CLIMB_EFFORT = 100 };
enum { STRAIGHT = 5, DIAGONAL = 7, BUCKETS = 2048 };
_Static_assert(2 * (THICKET_EFFORT + CLIMB_EFFORT) * DIAGONAL < BUCKETS, "no step goes right round the buckets");

/* The straight ones first. Each is opposite the one whose number is its own ^ 3. */
static const int STEPS[DIRECTIONS][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

/* The map, as one gait finds it. */
typedef struct Going {
    uint8_t effort[COLONY_TILES];
    uint64_t exits[COLONY_SIZE][DIRECTIONS]; /* a bit for each tile of the row that can be left that way */
} Going;

/* Tiles that wait their turn, in a list for each distance. A tile goes in at most once for each neighbour. */
typedef struct Frontier {
    uint16_t waiting, used;
    uint16_t first[BUCKETS]; /* entries, where 0 ends a list */
    struct {
        uint16_t tile, next;
    } entries[DIRECTIONS * COLONY_TILES + 1];
} Frontier;

int32_t survey_neighbour(int32_t tile, int direction)
{
    return tile + tile_of(STEPS[direction][0], STEPS[direction][1]);
}

static inline uint8_t effort(const Colony *colony, int32_t tile)
{
    if (has_road(colony, tile))
        return ROAD_EFFORT;
    return has_node(colony, tile) ? THICKET_EFFORT : GRASS_EFFORT;
}

int32_t survey_step_cost(const Colony *colony, int32_t tile, int32_t next)
{
    bool is_straight = abs(next - tile) == 1 || abs(next - tile) == COLONY_SIZE;
    return (effort(colony, tile) + effort(colony, next)) * (is_straight ? STRAIGHT : DIAGONAL);
}

/* What a goblin makes of whatever stands on a tile. A grunt takes about a step's time for each 3 of a wall's health. */
static int32_t hindrance(const Colony *colony, int32_t tile)
{
    if (is_built_on(colony, tile))
        return CLIMB_EFFORT;
    return colony->walls[tile] && !(colony->walls[tile] & WALL_BROKEN)
               ? MIN(1 + wall_kind(colony, tile)->health / 3, CLIMB_EFFORT)
               : 0;
}

/* Fills in a row's efforts, and gives those of its tiles on which nothing is in the way. */
static uint64_t weigh_row(Going *going, const Colony *colony, Gait gait, int32_t y)
{
    const Ground *ground = colony->ways.ground;
    uint64_t clear = UINT64_MAX, unusual = colony->roads->rows[y] | ground->planted.rows[y] | ground->built.rows[y];
    memset(going->effort + tile_of(0, y), GRASS_EFFORT, COLONY_SIZE);
    for (int32_t x = 0; x < COLONY_SIZE; x++)
        if (colony->walls[tile_of(x, y)])
            unusual |= UINT64_C(1) << x;
    for (; unusual; unusual &= unusual - 1) {
        int32_t x = __builtin_ctzll(unusual), tile = tile_of(x, y),
                more = gait == AS_GOBLIN ? hindrance(colony, tile) : 0;
        going->effort[tile] = (uint8_t)(effort(colony, tile) + more);
        if (gait == AS_GOBLIN ? more : is_built_on(colony, tile) || is_walled(colony, tile))
            clear &= ~(UINT64_C(1) << x);
    }
    return clear;
}

/* The tiles that have one of that row's so far across from them. */
static uint64_t beside(uint64_t row, int across)
{
    return across < 0 ? row << 1 : row >> across;
}

static void find_going(Going *going, const Colony *colony, Gait gait)
{
    uint64_t clear[COLONY_SIZE];
    for (int32_t y = 0; y < COLONY_SIZE; y++)
        clear[y] = weigh_row(going, colony, gait, y);
    memset(going->exits, 0, sizeof going->exits);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int across = STEPS[direction][0], down = STEPS[direction][1];
        for (int32_t y = MAX(-down, 0); y < COLONY_SIZE - MAX(down, 0); y++) {
            uint64_t open = gait == AS_GOBLIN ? UINT64_MAX : clear[y + down], both = clear[y] & clear[y + down];
            uint64_t exits = beside(gait == BY_CART ? open & colony->roads->rows[y + down] : open, across);
            going->exits[y][direction] = across && down ? exits & both & beside(both, across) : exits;
        }
    }
}

static inline void push(Frontier *frontier, int32_t tile, int32_t distance)
{
    uint16_t *first = &frontier->first[(uint32_t)distance % BUCKETS], entry = ++frontier->used;
    frontier->entries[entry].tile = (uint16_t)tile;
    frontier->entries[entry].next = *first;
    *first = entry;
    frontier->waiting++;
}

/* One of the nearest. `*distance` is that of the last, and becomes this one's. */
static inline int32_t pop(Frontier *frontier, int32_t *distance)
{
    while (!frontier->first[(uint32_t)*distance % BUCKETS])
        ++*distance;
    uint16_t *first = &frontier->first[(uint32_t)*distance % BUCKETS], entry = *first;
    *first = frontier->entries[entry].next;
    frontier->waiting--;
    return frontier->entries[entry].tile;
}

static inline void spread(Survey *survey, const Going *going, Frontier *frontier, int32_t tile, int32_t distance)
{
    const uint64_t *exits = going->exits[(uint32_t)tile / COLONY_SIZE];
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (!(exits[direction] >> (uint32_t)tile % COLONY_SIZE & 1))
            continue;
        int32_t next = survey_neighbour(tile, direction), known = survey->marks[next];
        int32_t further =
            distance + (going->effort[tile] + going->effort[next]) * (direction < 4 ? STRAIGHT : DIAGONAL);
        survey->marks[next] = MIN(known, further << DIRECTION_BITS | (direction ^ 3));
        if (further < known >> DIRECTION_BITS)
            push(frontier, next, further);
    }
}

void survey_add_goal(Goals *goals, int32_t tile)
{
    if (tile == NONE || tile_set_has(&goals->tiles, tile))
        return;
    tile_set_put(&goals->tiles, tile, true);
    goals->count++;
}

void survey_measure(Survey *survey, const Colony *colony, Gait gait, int32_t from, const Goals *goals)
{
    Going going;
    Frontier frontier;
    find_going(&going, colony, gait);
    memset(&frontier, 0, offsetof(Frontier, entries));
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        survey->marks[tile] = UNREACHABLE;
    survey->marks[from] = 0;
    push(&frontier, from, 0);
    for (int32_t unmet = goals ? goals->count : 1, distance = 0; unmet && frontier.waiting;) {
        int32_t tile = pop(&frontier, &distance);
        if (survey->marks[tile] >> DIRECTION_BITS != distance)
            continue;
        unmet -= goals && tile_set_has(&goals->tiles, tile);
        spread(survey, &going, &frontier, tile, distance);
    }
}
