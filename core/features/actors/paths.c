#include "features/actors/paths.h"

enum {
    SEARCHES = 32,
    STRAIGHT_COST = 10,
    DIAGONAL_COST = 14,
    /* An unfinished search that nobody has asked about for this long is given up. */
    ABANDONED_AFTER_MS = 500,
};

/* The four straight ways come first, and each diagonal lies between two of them. The opposite of way N is N ^ 2. */
static const Tile WAYS[8] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct Node {
    uint32_t cost;  /* from here to the goal */
    uint16_t stamp; /* the rest counts only if this is the search's */
    uint8_t way;    /* towards the goal */
    bool settled;
} Node;

typedef struct Open {
    uint64_t rank; /* the estimate of the whole way, and then the nearest to the asker first */
    Tile tile;
} Open;

typedef struct Search {
    const Grid *grid; /* NULL if it is free */
    uint64_t revision;
    int width, height;
    Tile goal, asker;
    int64_t asked_ms;
    bool unfinished;
    uint16_t stamp;
    Node *nodes;
    size_t node_capacity;
    Open *heap;
    size_t heap_count, heap_capacity;
} Search;

struct Pathfinder {
    Search searches[SEARCHES];
};

Pathfinder *pathfinder_new(void)
{
    return NEW(Pathfinder);
}

static void search_clear(Search *search)
{
    free(search->nodes);
    free(search->heap);
    *search = (Search){0};
}

void pathfinder_free(Pathfinder *finder)
{
    for (int i = 0; finder && i < SEARCHES; i++)
        search_clear(&finder->searches[i]);
    free(finder);
}

void pathfinder_forget(Pathfinder *finder, const Grid *grid)
{
    for (int i = 0; i < SEARCHES; i++)
        if (finder->searches[i].grid == grid)
            search_clear(&finder->searches[i]);
}

static bool tile_equal(Tile a, Tile b)
{
    return a.x == b.x && a.y == b.y;
}

static Tile tile_step(Tile tile, int way)
{
    return (Tile){(int16_t)(tile.x + WAYS[way].x), (int16_t)(tile.y + WAYS[way].y)};
}

static Node *node_at(const Search *search, Tile tile)
{
    return &search->nodes[tile.y * search->width + tile.x];
}

static bool is_settled(const Search *search, Tile tile)
{
    return node_at(search, tile)->stamp == search->stamp && node_at(search, tile)->settled;
}

static uint64_t rank_of(const Search *search, Tile tile)
{
    int across = abs(tile.x - search->asker.x), down = abs(tile.y - search->asker.y);
    uint64_t left = STRAIGHT_COST * (uint64_t)abs(across - down) + DIAGONAL_COST * (uint64_t)MIN(across, down);
    return (node_at(search, tile)->cost + left) << 32 | left;
}

static void sift_down(Search *search, size_t at)
{
    Open *heap = search->heap, sinking = heap[at];
    for (size_t child; (child = 2 * at + 1) < search->heap_count; at = child) {
        child += child + 1 < search->heap_count && heap[child + 1].rank < heap[child].rank;
        if (sinking.rank <= heap[child].rank)
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void heap_push(Search *search, Tile tile)
{
    if (search->heap_count == search->heap_capacity) {
        search->heap_capacity = MAX(256, 2 * search->heap_capacity);
        search->heap = memory_resize(search->heap, search->heap_capacity * sizeof(Open));
    }
    Open rising = {.rank = rank_of(search, tile), .tile = tile};
    size_t at = search->heap_count++;
    for (; at && search->heap[(at - 1) / 2].rank > rising.rank; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = rising;
}

static Tile heap_pop(Search *search)
{
    Tile first = search->heap[0].tile;
    search->heap[0] = search->heap[--search->heap_count];
    sift_down(search, 0);
    return first;
}

static void turn_towards(Search *search, Tile asker, int *work)
{
    search->asker = asker;
    size_t kept = 0;
    for (size_t i = 0; i < search->heap_count; i++)
        if (!is_settled(search, search->heap[i].tile))
            search->heap[kept++] = (Open){.rank = rank_of(search, search->heap[i].tile), .tile = search->heap[i].tile};
    search->heap_count = kept;
    for (size_t i = kept / 2; i-- > 0;)
        sift_down(search, i);
    *work -= (int)kept / 8;
}

static void search_begin(Search *search, const Grid *grid, Tile asker, Tile goal)
{
    size_t tiles = (size_t)grid->width * (size_t)grid->height;
    if (tiles > search->node_capacity || search->stamp == UINT16_MAX) {
        search_clear(search);
        search->nodes = memory_new(tiles * sizeof(Node));
        search->node_capacity = tiles;
    }
    search->grid = grid;
    search->revision = grid->revision;
    search->width = grid->width;
    search->height = grid->height;
    search->goal = goal;
    search->asker = asker;
    search->heap_count = 0;
    *node_at(search, goal) = (Node){.stamp = ++search->stamp};
    heap_push(search, goal);
}

static void settle(Search *search, Tile tile)
{
    Node *node = node_at(search, tile);
    node->settled = true;
    bool open[8];
    for (int way = 0; way < 8; way++) {
        Tile next = tile_step(tile, way);
        open[way] = (way < 4 || (open[way - 4] && open[(way - 3) % 4])) &&
                    !grid_blocks(search->grid, next.x, next.y, BLOCKS_WALKING);
        if (!open[way])
            continue;
        Node *other = node_at(search, next);
        uint32_t cost = node->cost + (way < 4 ? STRAIGHT_COST : DIAGONAL_COST);
        if (other->stamp == search->stamp && other->cost <= cost)
            continue;
        *other = (Node){.cost = cost, .stamp = search->stamp, .way = (uint8_t)(way ^ 2)};
        heap_push(search, next);
    }
}

static bool is_in_use(const Search *search, int64_t now_ms)
{
    return search->grid && search->unfinished && now_ms - search->asked_ms < ABANDONED_AFTER_MS;
}

/* One that is under way goes on even if tiles have changed, or on a busy map it would never end. Each leg of a path is
 * checked as it is walked. */
static Search *find_search(Pathfinder *finder, const PathRequest *request, Tile goal)
{
    const Grid *grid = request->grid;
    for (Search *search = finder->searches; search < finder->searches + SEARCHES; search++)
        if (search->grid == grid && tile_equal(search->goal, goal) && search->width == grid->width &&
            search->height == grid->height &&
            (search->revision == grid->revision || is_in_use(search, request->now_ms)))
            return search;
    return NULL;
}

static Search *spare_search(Pathfinder *finder, int64_t now_ms)
{
    Search *oldest = NULL;
    for (Search *search = finder->searches; search < finder->searches + SEARCHES; search++) {
        if (!search->grid)
            return search;
        if (!is_in_use(search, now_ms) && (!oldest || search->asked_ms < oldest->asked_ms))
            oldest = search;
    }
    return oldest;
}

static void trace(const Search *search, Tile at, Path *path)
{
    *path = (Path){0};
    while (!tile_equal(at, search->goal) && path->count < PATH_MAX_TURNS) {
        int way = node_at(search, at)->way;
        do
            at = tile_step(at, way);
        while (!tile_equal(at, search->goal) && node_at(search, at)->way == way);
        path->turns[path->count++] = at;
    }
    path->reaches_goal = tile_equal(at, search->goal);
}

PathResult path_find(Pathfinder *finder, PathRequest request, Path *path)
{
    Tile asker = {(int16_t)request.from.x, (int16_t)request.from.y};
    Tile goal = {(int16_t)request.to.x, (int16_t)request.to.y};
    Search *search = find_search(finder, &request, goal);
    if (!search && *request.work > 0 && (search = spare_search(finder, request.now_ms)))
        search_begin(search, request.grid, asker, goal);
    if (!search)
        return PATH_LATER;
    search->asked_ms = request.now_ms;
    if (!is_settled(search, asker) && *request.work > 0 && !tile_equal(search->asker, asker))
        turn_towards(search, asker, request.work);
    for (; !is_settled(search, asker) && search->heap_count && *request.work > 0; --*request.work) {
        Tile tile = heap_pop(search);
        if (!is_settled(search, tile))
            settle(search, tile);
    }
    search->unfinished = !is_settled(search, asker) && search->heap_count;
    if (!is_settled(search, asker))
        return search->unfinished ? PATH_LATER : PATH_NONE;
    trace(search, asker, path);
    return PATH_FOUND;
}
