/* Reads XML into a tree that can be edited in place. */
#pragma once

#include "base/text.h"
#include "game/enchant/xml/tree.h"

/* Where things are read to, and where their faults go: lists of "file:line: message". */
typedef struct XmlReader {
    Arena *arena;
    const char *path;
    Value problems, warnings;
} XmlReader;

/* Borrows `bytes`. NULL after a problem. */
const XmlDocument *xml_read(XmlReader *reader, Value bytes);
/* The bytes of `text` in the document's own encoding. */
Value xml_encode(Arena *arena, const XmlDocument *document, const char *text);

const XmlAttribute *xml_attribute(const XmlElement *element, const char *name);
const char *xml_trim(Arena *arena, const char *text);
void xml_complain(XmlReader *reader, int line, const char *format, ...) PRINTF_LIKE(3);
void xml_warn(XmlReader *reader, int line, const char *format, ...) PRINTF_LIKE(3);
