/* Parses XML with libxml2, and says in plain words what is wrong with it. Nothing is fetched, and no entity is
 * expanded. */
#pragma once

#include "base/value.h"

#include <libxml/parser.h>

typedef struct XmlFault {
    int line;
    const char *message;
} XmlFault;

/* The caller frees the document with xmlFreeDoc. NULL comes with the first fault. `root` is the name that the outermost
 * element should have, for the advice in a message. */
xmlDoc *xml_parse(Arena *arena, Value bytes, const char *root, XmlFault *fault);
