/* A map may use thousands of pictures, of which few mean anything to the game. So tiles with the same class and
 * properties are one kind, and each cell holds the number of a stack of kinds. Stacks form a tree, whose root is the
 * empty one: laying a tile on a cell is one step along it. The stacks that cells end on are the legend. */
#include "features/maps/legend.h"

#include "base/json.h"

enum { PLAIN = 1, MAX_KINDS = PLAIN + 1 + MAP_MAX_LEGEND, MAX_STACKS = 4096 };

typedef struct Stack {
    Value layers;
    int top;
    Element first_seen;
    uint16_t *with; /* by kind, the stack that it makes on top of this one; 0 until it is needed */
    int entry;      /* in the legend, from 1 */
} Stack;

typedef struct Flattening {
    const Tmx *tmx;
    const Tilesets *tilesets;
    int width;
    uint16_t *cells;
    Value kinds[MAX_KINDS];
    const char *spellings[MAX_KINDS];
    Stack stacks[MAX_STACKS];
    int kind_count, stack_count;
} Flattening;

static Status too_varied(const Tmx *tmx, Element element)
{
    return tmx_fail(tmx, element,
                    "a map may have %d kinds of tile, counting each class, set of properties and way of "
                    "stacking them",
                    MAP_MAX_LEGEND);
}

static Status find_kind(Flattening *all, Element element, const char *class, Value properties, int *kind)
{
    Value layer = V_MAP({"properties", properties});
    if (class)
        value_add(all->tmx->scratch, &layer, "name", v_text(class));
    const char *spelling = json_encode(all->tmx->scratch, layer).text;
    for (*kind = PLAIN; *kind < all->kind_count; ++*kind)
        if (text_equal(all->spellings[*kind], spelling))
            return OK;
    if (all->kind_count == MAX_KINDS)
        return too_varied(all->tmx, element);
    all->spellings[all->kind_count] = spelling;
    all->kinds[all->kind_count++] = value_copy(all->tmx->arena, layer);
    return OK;
}

static Status classify_tile(Flattening *all, Tile *tile)
{
    const Tmx *tmx = all->tmx;
    bool known = tile->class && value_has(tmx->tiles, tile->class);
    if (tile->class && !known && (tmx->tiles.count || !tile->properties.count)) {
        Guess guess = {tile->class};
        EACH_ENTRY (entry, tmx->tiles)
            guess_offer(&guess, entry->key);
        return tmx_fail(tmx, tile->element, "the map uses this tile, whose class %s is not in `tiles`%s",
                        tmx_quote(tmx, tile->class), guess_hint(tmx->scratch, &guess));
    }
    return find_kind(all, tile->element, known ? tile->class : NULL, tile->properties, &tile->kind);
}

/* Tiled's users give layers classes for many reasons, so one that the mod does not know is no fault. */
static Status classify_layer(Flattening *all, Element layer, int *kind)
{
    const char *class = tmx_class(layer);
    Value properties = V_EMPTY_MAP;
    TRY(tmx_properties(all->tmx, layer, &properties));
    return find_kind(all, layer, class && value_has(all->tmx->tiles, class) ? class : NULL, properties, kind);
}

/* Plain floor adds nothing to a stack that has anything, and nor does a kind on top of itself. */
static Status lay(Flattening *all, Element layer, int kind, uint16_t *cell)
{
    if (*cell && (kind == PLAIN || kind == all->stacks[*cell].top))
        return OK;
    Stack *below = &all->stacks[all->stacks[*cell].top == PLAIN ? 0 : *cell];
    if (!below->with)
        below->with = ARENA_ARRAY(all->tmx->scratch, uint16_t, MAX_KINDS);
    if (!below->with[kind]) {
        if (all->stack_count == MAX_STACKS)
            return too_varied(all->tmx, layer);
        Stack *stack = &all->stacks[all->stack_count];
        *stack = (Stack){.layers = value_borrowed(below->layers), .top = kind, .first_seen = layer};
        value_push(all->tmx->arena, &stack->layers, all->kinds[kind]);
        below->with[kind] = (uint16_t)all->stack_count++;
    }
    *cell = below->with[kind];
    return OK;
}

static Status lay_patch(Flattening *all, const Patch *patch, int layer_kind)
{
    for (int64_t i = 0; i < patch->width * patch->height; i++) {
        uint32_t gid = gid_unflipped(patch->gids[i]);
        int64_t x = patch->x + i % patch->width, y = patch->y + i / patch->width;
        Tile *tile;
        if (!gid)
            continue;
        if (!tilesets_find(all->tilesets, gid, &tile))
            return status_of(tmx_error(all->tmx, patch->element, patch_lines_to(all->tmx, patch, (size_t)i),
                                       "the tile at %d, %d has the number %u, which is in none of the map's tilesets",
                                       (int)x, (int)y, gid));
        if (tile && !tile->kind)
            TRY(classify_tile(all, tile));
        uint16_t *cell = &all->cells[y * all->width + x];
        TRY(lay(all, patch->layer, layer_kind, cell));
        TRY(lay(all, patch->layer, tile ? tile->kind : PLAIN, cell));
    }
    return OK;
}

static Status write_legend(Flattening *all, TileMap *map)
{
    Arena *arena = all->tmx->arena;
    size_t count = (size_t)map->width * (size_t)map->height;
    uint8_t *cells = arena_alloc(arena, count);
    map->cells = cells;
    map->legend = V_EMPTY_LIST;
    for (size_t i = 0; i < count; i++) {
        Stack *stack = &all->stacks[all->cells[i]];
        if (!stack->entry) {
            Value entry = V_EMPTY_MAP;
            if (map->legend.count == MAP_MAX_LEGEND)
                return too_varied(all->tmx, all->stacks[all->stack_count - 1].first_seen);
            value_add(arena, &entry, "layers", stack->layers);
            if (stack->first_seen)
                value_add(arena, &entry, "line", v_int(tmx_line(stack->first_seen)));
            value_push(arena, &map->legend, entry);
            stack->entry = (int)map->legend.count;
        }
        cells[i] = (uint8_t)(stack->entry - 1);
    }
    return OK;
}

Status legend_build(const Tmx *tmx, const Tilesets *tilesets, const Patch *patches, TileMap *map)
{
    Flattening *all = ARENA_NEW(tmx->scratch, Flattening);
    all->tmx = tmx;
    all->tilesets = tilesets;
    all->width = map->width;
    all->cells = ARENA_ARRAY(tmx->scratch, uint16_t, (size_t)map->width * (size_t)map->height);
    all->kind_count = PLAIN;
    all->stacks[all->stack_count++].layers = V_EMPTY_LIST;
    int layer_kind;
    Element layer = NULL;
    TRY(find_kind(all, NULL, NULL, V_EMPTY_MAP, &layer_kind));
    for (const Patch *patch = patches; patch; patch = patch->next) {
        if (patch->layer != layer)
            TRY(classify_layer(all, patch->layer, &layer_kind));
        layer = patch->layer;
        TRY(lay_patch(all, patch, layer_kind));
    }
    return write_legend(all, map);
}
