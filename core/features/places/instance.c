#include "features/places/instance.h"

#include "features/actors/actor.h"
#include "features/maps/tilemap.h"
#include "kernel/lua/budgets.h"
#include "kernel/version/mods.h"

enum { ROW_OVERHEAD_BYTES = 128, MAX_EDIT_NAMES = UINT8_MAX };

/* Each row has `mod`, whose storage it counts against. */
const Table PLACE_ROOMS = {.name = "place_room", .version = 1}; /* room → {kind, key, shared, opened_ms, details} */
const Table PLACE_MAPS = {.name = "place_map", .version = 1};   /* room → {width, names, cells}: a map of its own */
const Table PLACE_TILES = {.name = "place_tile", .version = 1}; /* room/x/y → {x, y, name} */

typedef struct Swap {
    Room *room;
    Terrain *terrain;
} Swap;

static int64_t cost_of(Value row)
{
    return row.type == VALUE_NULL ? 0 : (int64_t)(ROW_OVERHEAD_BYTES + value_weight(row));
}

/* Null deletes it. */
static Status replace_row(Call *call, const Room *room, const Table *table, const char *key, Value row)
{
    if (!room->stored)
        return OK;
    Value old;
    TRY(tx_get(call->tx, table, key, &old));
    const PlaceKind *kind = place_kind(call->version, room->kind_name);
    const char *mod = old.type != VALUE_NULL || !kind ? value_text(old, "mod") : kind->mod->name;
    if (row.type != VALUE_NULL)
        row = value_merge(call->arena, row, V_MAP({"mod", v_text(mod)}), V_NULL);
    TRY(budget_charge_storage(call, mod, cost_of(row) - cost_of(old), 0));
    return row.type == VALUE_NULL ? tx_delete(call->tx, table, key) : tx_put(call->tx, table, key, row);
}

Status places_check_space(Call *call, size_t rooms, size_t tiles)
{
    const Places *all = host_state(call->host, &PLACES_SYSTEM);
    if (all->rooms + rooms > PLACES_MAX_ROOMS || all->tiles + tiles > PLACES_MAX_TILES)
        return refuse(call, "too_many_rooms", "This server has no room for another place just now.");
    return OK;
}

Value instance_detail(Arena *arena, const Room *room, const char *name)
{
    return value_get(packed_read(arena, instance_of(room)->details), name);
}

Status instance_store(Call *call, const Room *room)
{
    const Instance *instance = instance_of(room);
    return replace_row(call, room, &PLACE_ROOMS, room->id,
                       V_MAP({"kind", v_text(room->kind_name)}, {"key", v_text(room->key)},
                             {"shared", v_bool(instance->shared)}, {"opened_ms", v_int(instance->opened_ms)},
                             {"details", packed_read(call->arena, instance->details)}));
}

Status instance_set_detail(Call *call, Room *room, const char *name, Value value)
{
    Packed *details = &instance_of(room)->details;
    packed_replace(call, details,
                   value_merge(call->arena, packed_read(call->arena, *details), V_MAP({name, value}), V_NULL));
    call_note_change(call, &PLACE_ROOMS, room->id);
    return instance_store(call, room);
}

static Status drop_tile_rows(Call *call, const Room *room)
{
    SCRATCH(rows);
    Scan scan = {.table = &PLACE_TILES, .prefix = KEY(call->tx, "%s/", room->id), .scratch = &rows};
    while (room->stored && scan_next(call->tx, &scan))
        TRY(replace_row(call, room, &PLACE_TILES, arena_text(call->arena, scan.key), V_NULL));
    return scan.status;
}

Status instance_drop_rows(Call *call, const Room *room)
{
    TRY(replace_row(call, room, &PLACE_ROOMS, room->id, V_NULL));
    TRY(replace_row(call, room, &PLACE_MAPS, room->id, V_NULL));
    return drop_tile_rows(call, room);
}

static size_t tiles_in(const Terrain *terrain)
{
    return terrain ? (size_t)terrain->width * (size_t)terrain->height : 0;
}

static void install(void *data)
{
    const Swap *swap = data;
    Instance *instance = instance_of(swap->room);
    Grid *grid = &swap->room->grid;
    instance->all->tiles += tiles_in(swap->terrain) - tiles_in(instance->terrain);
    instance->terrain = swap->terrain;
    if (!swap->terrain)
        return;
    grid->width = swap->terrain->width;
    grid->height = swap->terrain->height;
    grid->obstacles = swap->terrain->obstacles;
    grid->revision++;
    swap->room->has_zones = instance->zone_names.count;
    if (swap->room->actors)
        actor_set_refit(swap->room->actors);
}

/* The transaction owns both terrains, and frees the one that it does not leave in place. */
static Terrain *replace_terrain(Call *call, Room *room, const PlaceKind *kind, int own_width, int own_height)
{
    Instance *instance = instance_of(room);
    Terrain *terrain = terrain_new(&kind->layout, own_width, own_height, &instance->zone_names);
    Swap *back = ARENA_NEW(call->arena, Swap);
    *back = (Swap){.room = room, .terrain = instance->terrain};
    tx_on_rollback(call->tx, terrain_free, terrain);
    tx_on_rollback(call->tx, install, back);
    tx_on_commit(call->tx, terrain_free, instance->terrain);
    UNDO_KEEP(call, instance->fingerprint);
    TEXT_STORE(instance->fingerprint, kind->fingerprint);
    install(&(Swap){.room = room, .terrain = terrain});
    call_note_change(call, &PLACE_ROOMS, room->id);
    return terrain;
}

/* A name that the kind lacks is remembered, and leaves the tile as the map has it until it returns. */
static void apply_edit(Instance *instance, const PlaceKind *kind, int tile, const char *name)
{
    Terrain *terrain = instance->terrain;
    uint8_t edit = (uint8_t)(names_number(&instance->tile_names, name, MAX_EDIT_NAMES) + 1);
    terrain_set(terrain, tile,
                value_has(kind->layout.named, name) ? layout_index_of(&kind->layout, name) : terrain->cells[tile],
                edit);
}

/* `cells` index `names`, a list. */
static void apply_map(Instance *instance, const PlaceKind *kind, const uint8_t *cells, Value names)
{
    uint16_t indices[UINT8_MAX + 1] = {0};
    uint8_t edits[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        const char *name = value_as_text(value_at(names, i));
        indices[i] = layout_index_of(&kind->layout, name ? name : "");
        edits[i] = name ? (uint8_t)(names_number(&instance->tile_names, name, MAX_EDIT_NAMES) + 1) : 0;
    }
    for (int tile = 0; tile < (int)tiles_in(instance->terrain); tile++)
        terrain_set(instance->terrain, tile, indices[cells[tile]], edits[cells[tile]]);
}

static Status build_from_rows(Call *call, Room *room, const PlaceKind *kind)
{
    Value own;
    TRY(tx_get(call->tx, &PLACE_MAPS, room->id, &own));
    Value cells = value_get(own, "cells");
    int64_t width = value_int(own, "width");
    if (own.type != VALUE_NULL && (cells.type != VALUE_BYTES || width < 1 || width > MAP_MAX_SIDE ||
                                   cells.count < width || cells.count / width > MAP_MAX_SIDE))
        return fail(call->arena, "corrupt", "the stored map of the room %s cannot be read", room->id);
    replace_terrain(call, room, kind, (int)width, width ? (int)(cells.count / width) : 0);
    if (width)
        apply_map(instance_of(room), kind, (const uint8_t *)cells.text, value_get(own, "names"));
    SCRATCH(rows);
    Scan scan = {.table = &PLACE_TILES, .prefix = KEY(call->tx, "%s/", room->id), .scratch = &rows};
    while (scan_next(call->tx, &scan)) {
        int64_t x = value_int(scan.value, "x"), y = value_int(scan.value, "y");
        if (grid_has_tile(&room->grid, x, y) && value_text(scan.value, "name"))
            apply_edit(instance_of(room), kind, (int)(y * room->grid.width + x), value_text(scan.value, "name"));
    }
    return scan.status;
}

Status instance_build_terrain(Call *call, Room *room, const PlaceKind *kind)
{
    if (room->stored)
        return build_from_rows(call, room, kind);
    Instance *instance = instance_of(room);
    const Terrain *old = instance->terrain;
    const Terrain *terrain =
        replace_terrain(call, room, kind, old && old->is_own ? old->width : 0, old ? old->height : 0);
    for (int y = 0; old && y < MIN(old->height, terrain->height); y++)
        for (int x = 0; x < MIN(old->width, terrain->width); x++)
            if (old->edits[y * old->width + x])
                apply_edit(instance, kind, y * terrain->width + x,
                           instance->tile_names.names[old->edits[y * old->width + x] - 1]);
    return OK;
}

Status instance_set_map(Call *call, Room *room, const PlaceKind *kind, Value rows)
{
    TileMap map;
    Status status = tilemap_from_rows(call->arena, rows, kind->layout.tiles, &map);
    if (status.error)
        return mistake(call, "the map: %s", status.error->message);
    Value names = V_EMPTY_LIST;
    EACH_ITEM (entry, map.legend)
        value_push(call->arena, &names, value_get(value_at(value_get(*entry, "layers"), 0), "name"));
    size_t tiles = (size_t)map.width * (size_t)map.height, old_tiles = tiles_in(instance_of(room)->terrain);
    if (tiles > old_tiles)
        TRY(places_check_space(call, 0, tiles - old_tiles));
    replace_terrain(call, room, kind, map.width, map.height);
    apply_map(instance_of(room), kind, map.cells, names);
    if (!grid_is_open(&room->grid, grid_nearest_open(&room->grid, (Point){0})))
        return mistake(call, "every tile of the map is solid, so nobody could stand there");
    TRY(drop_tile_rows(call, room));
    return replace_row(call, room, &PLACE_MAPS, room->id,
                       V_MAP({"width", v_int(map.width)}, {"names", names},
                             {"cells", v_bytes(map.cells, (size_t)map.width * (size_t)map.height)}));
}

static void note_revision(void *grid)
{
    ((Grid *)grid)->revision++;
}

Status instance_set_tile(Call *call, Room *room, const PlaceKind *kind, int x, int y, const char *name)
{
    Terrain *terrain = instance_of(room)->terrain;
    int tile = y * terrain->width + x;
    uint8_t obstacles = terrain->obstacles[tile];
    UNDO_KEEP(call, terrain->cells[tile]);
    UNDO_KEEP(call, terrain->obstacles[tile]);
    UNDO_KEEP(call, terrain->edits[tile]);
    apply_edit(instance_of(room), kind, tile, name);
    if (terrain->obstacles[tile] != obstacles) {
        note_revision(&room->grid);
        tx_on_rollback(call->tx, note_revision, &room->grid);
    }
    call_note_change(call, &PLACE_ROOMS, room->id);
    return replace_row(call, room, &PLACE_TILES, KEY(call->tx, "%s/%d/%d", room->id, x, y),
                       V_MAP({"x", v_int(x)}, {"y", v_int(y)}, {"name", v_text(name)}));
}

void instance_release(Room *room)
{
    Instance *instance = instance_of(room);
    instance->all->rooms--;
    instance->all->tiles -= tiles_in(instance->terrain);
    terrain_free(instance->terrain);
    names_free(&instance->tile_names);
    names_free(&instance->zone_names);
    free(instance->details.bytes);
    free(instance->key);
}
