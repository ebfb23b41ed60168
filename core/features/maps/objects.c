#include "features/maps/objects.h"

#include <math.h>

enum { MAX_POINTS = 100000, MAX_OBJECTS_MIB = 8 };

typedef struct Object {
    const char *name, *class;
    Pixels at, size;
    Pixels anchor; /* where `at` is within it, as shares of its size */
    double degrees;
    Element outline; /* its <polygon> or <polyline> */
    Value properties;
} Object;

/* The corners of a box, in tiles. */
typedef struct Bounds {
    double left, top, right, bottom;
} Bounds;

static Pixels anchor_of(const Tileset *set)
{
    const char *alignment = tmx_text(set->element, "objectalignment");
    if (!alignment || text_equal(alignment, "unspecified"))
        alignment = "bottomleft";
    return (Pixels){.x = text_ends(alignment, "left")    ? 0
                         : text_ends(alignment, "right") ? 1
                                                         : 0.5,
                    .y = text_starts(alignment, "top")      ? 0
                         : text_starts(alignment, "bottom") ? 1
                                                            : 0.5};
}

/* They stay with the template's element, since every object on the map may have it. */
static Status template_tilesets(Tmx *tmx, xmlNode *template, const Tilesets **tilesets)
{
    if (!template->_private) {
        template->_private = ARENA_NEW(tmx->scratch, Tilesets);
        TRY(tilesets_read(tmx, template, template->_private));
    }
    *tilesets = template->_private;
    return OK;
}

static Status take_from_tile(Objects *objects, Element element, Object *object)
{
    Tmx *tmx = objects->tmx;
    const Tilesets *tilesets = objects->tilesets;
    int64_t gid = 0;
    Tile *tile;
    TRY(tmx_whole(tmx, element, "gid", 0, UINT32_MAX, &gid));
    if (!gid_unflipped((uint32_t)gid))
        return OK;
    if (tmx_is(element->parent, "template"))
        TRY(template_tilesets(tmx, element->parent, &tilesets));
    const Tileset *set = tilesets_find(tilesets, (uint32_t)gid, &tile);
    if (!set)
        return tmx_fail(tmx, element, "this object's tile has the number %u, which is in no tileset",
                        gid_unflipped((uint32_t)gid));
    object->size = (Pixels){set->tile_width, set->tile_height};
    object->anchor = anchor_of(set);
    if (tile) {
        object->class = tile->class;
        object->properties = tile->properties;
    }
    return OK;
}

static Status take_from(const Tmx *tmx, Element element, Object *object)
{
    Element polygon = tmx_child(element, "polygon"), polyline = tmx_child(element, "polyline");
    object->outline = polygon ? polygon : polyline ? polyline : object->outline;
    if (tmx_text(element, "name"))
        object->name = tmx_text(element, "name");
    if (tmx_class(element))
        object->class = tmx_class(element);
    TRY(tmx_number(tmx, element, "x", &object->at.x));
    TRY(tmx_number(tmx, element, "y", &object->at.y));
    TRY(tmx_number(tmx, element, "width", &object->size.x));
    TRY(tmx_number(tmx, element, "height", &object->size.y));
    TRY(tmx_number(tmx, element, "rotation", &object->degrees));
    return tmx_properties(tmx, element, &object->properties);
}

/* What the object says itself comes before what its template says, and that before its tile. */
static Status gather(Objects *objects, Element element, Object *object)
{
    Element template = NULL;
    if (tmx_text(element, "template")) {
        Element file;
        TRY(tmx_open(objects->tmx, element, tmx_text(element, "template"), "template", &file));
        template = tmx_child(file, "object");
        if (!template)
            return tmx_fail(objects->tmx, file, "this template has no <object>");
    }
    TRY(take_from_tile(objects, template && !tmx_text(element, "gid") ? template : element, object));
    if (template)
        TRY(take_from(objects->tmx, template, object));
    return take_from(objects->tmx, element, object);
}

/* To a millionth, so that a quarter turn leaves a whole number whole. */
static double tidy(double tiles)
{
    return round(tiles * 1e6) / 1e6;
}

/* Turns a point of the object about its origin, widens `bounds` to hold it, and gives it in tiles. */
static Pixels include(const Objects *objects, const Object *object, Pixels point, Bounds *bounds)
{
    double sine = sin(object->degrees * M_PI / 180), cosine = cos(object->degrees * M_PI / 180);
    double x = tidy((object->at.x + point.x * cosine - point.y * sine) / objects->tile.x),
           y = tidy((object->at.y + point.x * sine + point.y * cosine) / objects->tile.y);
    *bounds = (Bounds){fmin(bounds->left, x), fmin(bounds->top, y), fmax(bounds->right, x), fmax(bounds->bottom, y)};
    return (Pixels){x, y};
}

static bool scan_point(const char **at, Pixels *point)
{
    char *comma, *end;
    point->x = strtod(*at, &comma);
    if (comma == *at || *comma != ',')
        return false;
    point->y = strtod(comma + 1, &end);
    *at = end + strspn(end, " ");
    return end > comma + 1 && fabs(point->x) + fabs(point->y) <= (double)VALUE_INT_MAX;
}

static Status read_outline(Objects *objects, const Object *object, Bounds *bounds, Value *points)
{
    const Tmx *tmx = objects->tmx;
    const char *at = tmx_text(object->outline, "points");
    *points = V_EMPTY_LIST;
    do {
        Pixels point;
        if (!at || !scan_point(&at, &point))
            return tmx_fail(tmx, object->outline, "its points must be pairs of numbers, as in \"0,0 16,32\"");
        if (++objects->point_count > MAX_POINTS)
            return tmx_fail(tmx, object->outline, "a map's polygons and lines may have %d points in all", MAX_POINTS);
        point = include(objects, object, point, bounds);
        value_push(tmx->arena, points,
                   value_copy(tmx->arena, V_MAP({"x", v_number(point.x)}, {"y", v_number(point.y)})));
    } while (*at);
    return OK;
}

static Status read_object(Objects *objects, Element element, Pixels offset)
{
    Arena *arena = objects->tmx->arena;
    Object object = {.name = "", .properties = V_EMPTY_MAP};
    Bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    Value points = V_NULL;
    TRY(gather(objects, element, &object));
    object.at = (Pixels){object.at.x + offset.x, object.at.y + offset.y};
    if (object.outline)
        TRY(read_outline(objects, &object, &bounds, &points));
    for (int corner = 0; corner < 4 && !object.outline; corner++) {
        Pixels share = {(corner & 1) - object.anchor.x, (corner >> 1) - object.anchor.y};
        include(objects, &object, (Pixels){share.x * object.size.x, share.y * object.size.y}, &bounds);
    }
    Value read = value_copy(
        arena, V_MAP({"name", v_text(object.name)}, {"class", v_text(object.class ? object.class : "")},
                     {"x", v_number(bounds.left)}, {"y", v_number(bounds.top)},
                     {"width", v_number(tidy(bounds.right - bounds.left))},
                     {"height", v_number(tidy(bounds.bottom - bounds.top))}, {"line", v_int(tmx_line(element))}));
    value_add(arena, &read, "properties", object.properties);
    if (object.outline)
        value_add(arena, &read, "points", points);
    value_push(arena, &objects->list, read);
    /* A small file can give one large template or tile to every object. */
    objects->weight += value_weight(read);
    if (objects->weight > MAX_OBJECTS_MIB << 20)
        return tmx_fail(objects->tmx, element, "a map's objects may come to %d MiB, with their points and properties",
                        MAX_OBJECTS_MIB);
    return OK;
}

Status objects_read(Objects *objects, Element layer, Pixels offset)
{
    EACH_CHILD (element, layer, "object") {
        if (objects->list.count == MAP_MAX_OBJECTS)
            return tmx_fail(objects->tmx, element, "a map may have %d objects", MAP_MAX_OBJECTS);
        TRY(read_object(objects, element, offset));
    }
    return OK;
}
