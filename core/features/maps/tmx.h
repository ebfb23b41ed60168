/* What the parts of the Tiled reader share: its files, their attributes and properties, and how a fault is worded. */
#pragma once

#include "base/map.h"
#include "base/text.h"
#include "features/maps/tilemap.h"
#include "features/xml/parse.h"

enum { TMX_MAX_FILES = 256, TMX_MAX_PROPERTIES = 64 };

typedef struct Tmx {
    Arena *arena;   /* for the result and any error */
    Arena *scratch; /* for all else */
    TileMapFiles files;
    Value tiles;
    Map documents; /* by path */
} Tmx;

typedef const xmlNode *Element;

Element tmx_next(Element node, const char *name);
/* With no name, every child element. */
#define EACH_CHILD(child, parent, name)                                                                                \
    for (Element child = tmx_next((parent)->children, name); child; child = tmx_next(child->next, name))

static inline Element tmx_child(Element parent, const char *name)
{
    return tmx_next(parent->children, name);
}

static inline bool tmx_is(Element element, const char *name)
{
    return text_equal((const char *)element->name, name);
}

/* The outermost element, which must be called `root`, of the file that `from` refers to as `path`. With no `from`, the
 * path is within the mod. Each file is parsed once, and stays until tmx_close. */
Status tmx_open(Tmx *tmx, Element from, const char *path, const char *root, Element *element);
void tmx_close(Tmx *tmx);

int tmx_line(Element element);
const Error *tmx_error(const Tmx *tmx, Element element, int lines_below, const char *format, ...) PRINTF_LIKE(4);
#define tmx_fail(tmx, element, ...) status_of(tmx_error(tmx, element, 0, __VA_ARGS__))
/* For a message: in quotes, and cut short. */
const char *tmx_quote(const Tmx *tmx, const char *text);

/* NULL if it is not there. It lasts as long as its file. */
const char *tmx_text(Element element, const char *attribute);
/* These leave `*number` as it is if the attribute is not there. */
Status tmx_number(const Tmx *tmx, Element element, const char *attribute, double *number);
Status tmx_whole(const Tmx *tmx, Element element, const char *attribute, int64_t least, int64_t most, int64_t *number);
/* The text between its tags, in the scratch arena. */
const char *tmx_content(const Tmx *tmx, Element element);
/* Tiled 1.9 writes `class` where other versions write `type`. NULL if it has none. */
const char *tmx_class(Element element);
/* Sets the element's custom properties in the map `properties`, which may be shared with others. */
Status tmx_properties(const Tmx *tmx, Element element, Value *properties);
