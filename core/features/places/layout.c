#include "features/places/layout.h"

#include "features/looks/looks.h"
#include "features/maps/tilemap.h"
#include "features/places/scenery.h"
#include "features/world/undo.h"
#include "kernel/version/mod_files.h"

typedef struct Reader {
    Call *call;
    const char *kind, *path;
    Value tiles; /* with `figure` in place of each `look` */
} Reader;

uint16_t layout_index_of(const Layout *layout, const char *name)
{
    Value index = value_get(layout->named, name);
    return (uint16_t)(index.type == VALUE_INT ? index.integer : layout->legend.count - 1);
}

/* A tile is often named by a character such as #, which cannot be part of a look's name. */
static const char *look_id(Arena *arena, const char *kind, const char *tile)
{
    Buffer id = {arena};
    buffer_format(&id, "%s.", kind);
    for (const char *at = tile; *at; at++)
        buffer_format(&id, text_is_name((char[]){*at, 0}) ? "%c" : "_%02x", (unsigned char)*at);
    return buffer_text(&id);
}

static Status read_tiles(Reader *reader, Value given)
{
    Arena *arena = reader->call->arena;
    const Schema tile_schema = {.type = SCHEMA_RECORD, .fields = TILE_FIELDS};
    if ((given.type != VALUE_MAP && given.count) || given.count > PLACE_MAX_TILE_NAMES)
        return mistake(reader->call, "gm.place: tiles is a table of at most %d named tiles", PLACE_MAX_TILE_NAMES);
    reader->tiles = V_EMPTY_MAP;
    EACH_ENTRY (entry, given) {
        Value tile = entry->value;
        Status fits = schema_check(arena, &tile_schema, arena_format(arena, "tiles[\"%s\"]", entry->key), &tile);
        if (fits.error)
            return mistake(reader->call, "gm.place: %s", fits.error->message);
        if (value_has(tile, "look")) {
            const char *id = look_id(arena, reader->kind, entry->key);
            TRY(look_define(reader->call, "tile", id, value_get(tile, "look")));
            Value figure = value_copy(arena, V_MAP({"look", v_text(arena_format(arena, "tile.%s", id))}));
            tile = value_merge(arena, tile, V_MAP({"figure", figure}), V_LIST(v_text("look")));
        }
        value_add(arena, &reader->tiles, entry->key, tile);
    }
    return OK;
}

static Value read_file(void *data, const char *path)
{
    Call *call = data;
    Value bytes;
    return mod_read(call, call->mod, path, &bytes).error ? V_NULL : bytes;
}

static Status read_map(Reader *reader, Value given, TileMap *map)
{
    Call *call = reader->call;
    if (given.type != VALUE_TEXT) {
        Status fits = schema_check(call->arena, OF(SCHEMA_LIST, .min = 1, .of = OF(SCHEMA_TEXT)), "map", &given);
        Status status = fits.error ? fits : tilemap_from_rows(call->arena, given, reader->tiles, map);
        return status.error ? mistake(call, "gm.place: the map: %s", status.error->message) : OK;
    }
    Value bytes;
    TRY(mod_read(call, call->mod, given.text, &bytes));
    reader->path = given.text;
    Status status = tilemap_from_tiled(call->arena, given.text, (TileMapFiles){.read = read_file, .data = call},
                                       reader->tiles.count ? reader->tiles : V_NULL, map);
    return status.error ? mistake(call, "scripts/%s/%s", call->mod->name, status.error->message) : OK;
}

static Status refuse_at(const Reader *reader, Value source, const char *cause)
{
    return mistake(reader->call, "scripts/%s/%s:%d: %s", reader->call->mod->name, reader->path,
                   (int)value_int(source, "line"), cause);
}

/* Maps made for other games have properties of their own, so only those that are a tile's settings count. */
static Status add_properties(const Reader *reader, Value source, Value properties, Value *settings)
{
    Arena *arena = reader->call->arena;
    EACH_ENTRY (property, properties) {
        const Schema *field = schema_field(TILE_FIELDS, property->key);
        Value value = property->value;
        if (!field || field->fields || field->of)
            continue;
        Status fits = schema_check(arena, field, arena_format(arena, "the property %s", property->key), &value);
        if (fits.error)
            return refuse_at(reader, source, fits.error->message);
        value_set(arena, settings, property->key, value);
    }
    return OK;
}

/* Each layer's settings are laid over those below, and all their figures stand on the tile. */
static Status merge_layers(const Reader *reader, Value entry, Value *tile)
{
    Arena *arena = reader->call->arena;
    Value figures = V_EMPTY_LIST;
    *tile = V_EMPTY_MAP;
    EACH_ITEM (layer, value_get(entry, "layers")) {
        const char *name = value_text(*layer, "name");
        Value named = name ? value_get(reader->tiles, name) : V_NULL;
        if (value_has(named, "figure"))
            value_push(arena, &figures, value_get(named, "figure"));
        EACH_ITEM (figure, value_get(named, "figures"))
            value_push(arena, &figures, *figure);
        *tile = value_merge(arena, *tile, named, V_NULL);
        TRY(add_properties(reader, entry, value_get(*layer, "properties"), tile));
        if (name)
            value_set(arena, tile, "name", v_text(name));
    }
    bool solid = value_bool(*tile, "solid") || (value_bool(*tile, "low") && !value_has(*tile, "solid"));
    *tile = value_merge(arena, *tile, V_MAP({"figures", figures}, {"solid", v_bool(solid)}), V_LIST(v_text("figure")));
    return OK;
}

static Status read_legend(const Reader *reader, const TileMap *map, Layout *layout)
{
    Arena *arena = reader->call->arena;
    Value entries = value_copy(arena, map->legend);
    layout->legend = V_EMPTY_LIST;
    layout->named = V_EMPTY_MAP;
    EACH_ENTRY (tile, reader->tiles) {
        value_add(arena, &layout->named, tile->key, v_int(entries.count));
        value_push(arena, &entries, value_copy(arena, V_MAP({"layers", V_LIST(V_MAP({"name", v_text(tile->key)}))})));
    }
    value_push(arena, &entries, V_EMPTY_MAP);
    EACH_ITEM (entry, entries) {
        Value tile;
        TRY(merge_layers(reader, *entry, &tile));
        value_push(arena, &layout->legend, tile);
    }
    return OK;
}

static Value by_middle(Arena *arena, Value object)
{
    Value middle = V_MAP({"x", v_number(value_number(object, "x") + value_number(object, "width") / 2)},
                         {"y", v_number(value_number(object, "y") + value_number(object, "height") / 2)});
    return value_merge(arena, object, middle, V_LIST(v_text("line")));
}

/* Its class may be one of the mod's tiles, and it then stands for what that does. */
static Status read_object(const Reader *reader, Value given, Value *object)
{
    Arena *arena = reader->call->arena;
    const char *class = value_text(given, "class"), *name = value_text(given, "name");
    Value settings = value_merge(arena, value_get(reader->tiles, class), V_NULL, V_NULL);
    if (text_equal(class, "spawn") || (!*class && text_equal(name, "spawn")))
        value_set(arena, &settings, "spawn", v_bool(true));
    if (text_equal(class, "zone") && !value_has(settings, "zone")) {
        if (!text_is_name(name))
            return refuse_at(reader, given, "a zone needs a name of up to 64 letters, digits, _ . and -");
        value_set(arena, &settings, "zone", v_text(name));
    }
    Value properties = value_get(given, "properties");
    for (const char *const *key = NAMES("spawn", "zone", "actor"); *key; key++) {
        Value own = value_get(properties, *key);
        if (own.type != VALUE_NULL && !schema_check(arena, schema_field(TILE_FIELDS, *key), *key, &own).error)
            value_set(arena, &settings, *key, own);
    }
    Value meaning = V_MAP({"name", v_text(*name ? name : class)}, {"spawn", value_get(settings, "spawn")},
                          {"zone", value_get(settings, "zone")}, {"actor", value_get(settings, "actor")});
    *object = value_merge(arena, by_middle(arena, given), meaning, V_NULL);
    return OK;
}

static Status read_objects(const Reader *reader, const TileMap *map, Value zones, Layout *layout)
{
    Arena *arena = reader->call->arena;
    layout->objects = V_EMPTY_LIST;
    EACH_ITEM (given, map->objects) {
        Value object;
        TRY(read_object(reader, *given, &object));
        value_push(arena, &layout->objects, object);
    }
    EACH_ENTRY (zone, zones) {
        Value named = V_MAP({"name", v_text(zone->key)}, {"class", v_text("zone")}, {"zone", v_text(zone->key)});
        value_push(arena, &layout->objects, value_merge(arena, by_middle(arena, zone->value), named, V_NULL));
    }
    Value names = V_EMPTY_LIST;
    EACH_ITEM (list, V_LIST(layout->legend, layout->objects))
        EACH_ITEM (each, *list)
            if (value_text(*each, "zone") && !value_lists(names, value_text(*each, "zone")) &&
                names.count <= PLACE_MAX_ZONES)
                value_push(arena, &names, value_get(*each, "zone"));
    return names.count > PLACE_MAX_ZONES
               ? mistake(reader->call, "gm.place: a place may have at most %d zones", PLACE_MAX_ZONES)
               : OK;
}

static bool has_open_tile(const Layout *layout)
{
    bool open[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < MIN(COUNT_OF(open), layout->legend.count); i++)
        open[i] = !value_bool(layout->legend.items[i], "solid");
    for (int i = 0; i < layout->width * layout->height; i++)
        if (open[layout->cells[i]])
            return true;
    return false;
}

Status layout_read(Call *call, const char *kind, Value options, Layout *layout)
{
    Arena *kept = &call->version->arena;
    Reader reader = {.call = call, .kind = kind};
    TileMap map;
    TRY(read_tiles(&reader, value_get(options, "tiles")));
    TRY(read_map(&reader, value_get(options, "map"), &map));
    *layout = (Layout){.width = map.width,
                       .height = map.height,
                       .cells = (const uint8_t *)arena_copy(kept, map.cells, (size_t)map.width * (size_t)map.height),
                       .tiles = value_copy(kept, reader.tiles)};
    TRY(read_legend(&reader, &map, layout));
    TRY(read_objects(&reader, &map, value_get(options, "zones"), layout));
    layout->legend = value_copy(kept, layout->legend);
    layout->named = value_copy(kept, layout->named);
    layout->objects = value_copy(kept, layout->objects);
    return has_open_tile(layout)
               ? OK
               : mistake(call, "gm.place: every tile of the map is solid, so nobody could stand there");
}
