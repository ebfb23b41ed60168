#include "features/places/places.h"

#include "features/actors/actors.h"
#include "features/actors/typed_fields.h"
#include "features/places/lifetime.h"
#include "features/places/markers.h"
#include "features/places/scenery.h"
#include "features/places/visits.h"
#include "features/world/steps.h"

static Status room_get(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    return typed_fields_get(call, kind->fields, instance_detail(call->arena, room, "fields"), arg_text(call, "field"),
                            &call->result);
}

static Status room_set(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    Value fields = instance_detail(call->arena, room, "fields");
    TRY(typed_fields_set(call, kind->fields, &fields, arg_text(call, "field"), arg(call, "value")));
    return instance_set_detail(call, room, "fields", fields);
}

static Status set_tile(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    const char *name = arg_text(call, "tile");
    int x = (int)floor(arg_number(call, "x")), y = (int)floor(arg_number(call, "y"));
    if (!grid_has_tile(&room->grid, x, y))
        return mistake(call, "Room:set_tile: that is beyond the edge of the room");
    if (!value_has(kind->layout.named, name))
        return mistake(call, "Room:set_tile: %s has no tile \"%s\"", kind->name, name);
    TRY(instance_set_tile(call, room, kind, x, y, name));
    TRY(room_broadcast(call, room, "place.tiles",
                       V_MAP({"tiles", V_LIST(v_int(x), v_int(y), v_int(layout_index_of(&kind->layout, name)))})));
    room_step_within(call->host, room, 0);
    return grid_is_open(&room->grid, tile_centre(x, y)) ? OK : avatars_unstick(call, room);
}

static Status set_map(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    TRY(instance_set_map(call, room, kind, arg(call, "rows")));
    TRY(place_send_map(call, room, kind, NULL));
    TRY(actors_unstick(call, room));
    return markers_spawn_actors(call, room, kind, true);
}

static Status set_sky(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    TRY(instance_set_detail(call, room, "sky", arg(call, "sky")));
    return room_broadcast(call, room, "place.changed", V_MAP({"sky", place_sky(call->arena, room, kind)}));
}

static Status room_markers(Call *call)
{
    Room *room;
    const PlaceKind *kind;
    TRY(place_argument(call, "self", &room, &kind));
    const char *name = arg_text(call, "name");
    call->result = V_EMPTY_LIST;
    EACH_ITEM (marker, markers_with(call->arena, room, kind, "marker"))
        if (!name || text_equal(value_text(*marker, "name"), name) || text_equal(value_text(*marker, "class"), name))
            value_push(call->arena, &call->result, *marker);
    return OK;
}

/* A room whose kind is gone keeps all that it has, in case that returns. */
static Status adopt_room(Call *call, Room *room)
{
    const PlaceKind *kind = place_kind(call->version, room->kind_name);
    for (const Avatar *avatar; !kind && (avatar = LIST_FIRST(&room->avatars));)
        TRY(avatar_dismiss(call, avatar));
    if (!kind)
        return OK;
    UNDO_KEEP(call, room->lingers_ms);
    room->lingers_ms = value_int(kind->options, "lingers");
    if (text_equal(kind->fingerprint, instance_of(room)->fingerprint))
        return OK;
    TRY(instance_build_terrain(call, room, kind));
    TRY(place_send_map(call, room, kind, NULL));
    return actors_unstick(call, room);
}

static Status adopt(Call *call)
{
    MAP_EACH (entry, rooms_in_memory(call->host))
        if (((Room *)entry->value)->kind == &PLACE_ROOM)
            TRY(adopt_room(call, entry->value));
    return OK;
}

static const Function ROOM_FUNCTIONS[] = {
    {"Room:get", "In a place: the value of one of the room's fields.", room_get, PHASE_READ,
     FIELDS(SELF("Room"), {"field", SCHEMA_NAME}), "any"},
    {"Room:set", "Changes one of them.", room_set, PHASE_WRITE,
     FIELDS(SELF("Room"), {"field", SCHEMA_NAME}, {"value", SCHEMA_ANY, .optional = true})},
    {"Room:set_tile",
     "Makes the tile there one of the place's `tiles`. Paths are mended, and whoever it shuts in steps aside.",
     set_tile, PHASE_WRITE,
     FIELDS(SELF("Room"), {"x", SCHEMA_NUMBER, .min = -10000, .max = 10000},
            {"y", SCHEMA_NUMBER, .min = -10000, .max = 10000}, {"tile", SCHEMA_TEXT, .min = 1, .max = 200})},
    {"Room:set_map", "Replaces its whole map with rows of text, and spawns their actors beside any that it has.",
     set_map, PHASE_WRITE, FIELDS(SELF("Room"), {"rows", SCHEMA_LIST, .min = 1, .of = OF(SCHEMA_TEXT)})},
    {"Room:set_sky", "Makes its sky differ from its kind's in these ways, and no others.", set_sky, PHASE_WRITE,
     FIELDS(SELF("Room"), {"sky", SKY})},
    {"Room:markers", "Its Tiled objects and its tiles that have a `marker`, or those with this name or class.",
     room_markers, PHASE_READ, FIELDS(SELF("Room"), {"name", SCHEMA_TEXT, .optional = true}), "Marker[]"},
    {NULL},
};

const System PLACES_SYSTEM = {
    .name = "places",
    .doc = "A place is a kind of room that a mod defines. [Places and actors](places.md) has the rules.",
    .functions = FUNCTION_LISTS(PLACE_KIND_FUNCTIONS, PLACE_LIFETIME_FUNCTIONS, PLACE_VISIT_FUNCTIONS, ROOM_FUNCTIONS),
    .listeners = PLACE_LISTENERS,
    .classes = CLASSES({"Place", "A kind of room.", FIELDS({"kind", SCHEMA_NAME})},
                       {"TileKind", "What one of a place's `tiles` is.", TILE_FIELDS},
                       {"Marker", "A named spot on a map.",
                        FIELDS({"name", SCHEMA_TEXT}, {"class", SCHEMA_TEXT}, {"x", SCHEMA_NUMBER, "Of its middle."},
                               {"y", SCHEMA_NUMBER}, {"width", SCHEMA_NUMBER}, {"height", SCHEMA_NUMBER},
                               {"properties", SCHEMA_ANY, "From Tiled.", .type_name = "table"},
                               {"points", SCHEMA_LIST, "Of a line or a polygon.",
                                .of = OF(SCHEMA_OBJECT, .type_name = "Point"), .optional = true})}),
    .rooms = ROOMS(&PLACE_ROOM),
    .tables = TABLES(&PLACE_ROOMS, &PLACE_MAPS, &PLACE_TILES),
    .link = place_kinds_link,
    .adopt = adopt,
    .state_size = sizeof(Places),
};
