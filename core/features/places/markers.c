#include "features/places/markers.h"

#include "features/actors/spawning.h"
#include "features/actors/storage.h"

static bool has_setting(Value thing, const char *setting)
{
    return value_text(thing, setting) || value_bool(thing, setting);
}

Value markers_with(Arena *arena, const Room *room, const PlaceKind *kind, const char *setting)
{
    const Terrain *terrain = instance_of(room)->terrain;
    const Layout *layout = &kind->layout;
    bool *wanted = ARENA_ARRAY(arena, bool, layout->legend.count), any = false;
    for (uint32_t i = 0; i < layout->legend.count; i++)
        any |= wanted[i] = has_setting(layout->legend.items[i], setting);
    Value found = V_EMPTY_LIST;
    for (int i = 0; any && i < terrain->width * terrain->height && found.count < VM_MAX_VALUE_PARTS; i++) {
        if (!wanted[terrain->cells[i]])
            continue;
        Value tile = layout->legend.items[terrain->cells[i]];
        Point at = tile_centre(i % terrain->width, i / terrain->width);
        value_push(
            arena, &found,
            value_copy(arena, V_MAP({"name", value_get(tile, "marker")}, {"class", value_get(tile, "name")},
                                    {"actor", value_get(tile, "actor")}, {"x", v_number(at.x)}, {"y", v_number(at.y)},
                                    {"width", v_int(1)}, {"height", v_int(1)}, {"properties", V_EMPTY_MAP})));
    }
    bool every_object = text_equal(setting, "marker") || text_equal(setting, "actor");
    EACH_ITEM (object, terrain->is_own ? V_NULL : layout->objects)
        if (every_object || has_setting(*object, setting))
            value_push(arena, &found, *object);
    return found;
}

static Point point_of(Value marker)
{
    return (Point){value_number(marker, "x"), value_number(marker, "y")};
}

Point markers_spawn_point(Call *call, const Room *room, const PlaceKind *kind)
{
    Value spawns = markers_with(call->arena, room, kind, "spawn");
    size_t others = 0;
    EACH_AVATAR (avatar, room)
        others += !text_equal(avatar->player, call->player);
    Point middle = tile_centre(room->grid.width / 2, room->grid.height / 2);
    return grid_nearest_open(&room->grid, spawns.count ? point_of(spawns.items[others % spawns.count]) : middle);
}

/* An object's properties fill the fields of the same names. */
static Value options_for(Arena *arena, const ActorKind *kind, Value marker)
{
    Value fields = V_EMPTY_MAP;
    EACH_ENTRY (property, value_get(marker, "properties"))
        if (schema_field(kind->fields->fields, property->key))
            value_add(arena, &fields, property->key, property->value);
    return value_copy(arena, V_MAP({"fields", fields}));
}

Status markers_spawn_actors(Call *call, Room *room, const PlaceKind *kind, bool all)
{
    ActorSet *set;
    TRY(actor_set_load(call, room, &set));
    EACH_ITEM (marker, markers_with(call->arena, room, kind, "actor")) {
        const char *name = value_text(*marker, value_text(*marker, "actor") ? "actor" : "class");
        const ActorKind *spawned = name ? actor_kind(call->version, name) : NULL;
        Actor *actor;
        if (spawned && (all || !spawned->stored) && grid_has_point(&room->grid, point_of(*marker)) && !room->deleted)
            TRY(actor_spawn(call, set, spawned, point_of(*marker), options_for(call->arena, spawned, *marker), &actor));
    }
    return OK;
}
