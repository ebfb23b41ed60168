/* An XML file as a tree that knows where each of its parts is written. libxml2 reads it; nothing is fetched, and no
 * entity is expanded. */
#pragma once

#include "base/text.h"
#include "base/value.h"

/* Offsets are into the document's `text`. */
typedef struct XmlAttribute {
    const char *name, *value; /* the value is trimmed */
    int line;
    size_t start; /* of the space before it */
    size_t value_start, value_end;
    struct XmlAttribute *next;
} XmlAttribute;

typedef struct XmlElement {
    const char *name;
    int line;
    size_t start, attributes_end, tag_end, end;
    XmlAttribute *attributes; /* but for namespaces and `xsi:` */
    struct XmlElement *children, *next;
} XmlElement;

typedef struct XmlDocument {
    const char *path, *encoding;
    Value bytes;
    const char *text; /* the same in UTF-8, with any byte order mark */
    XmlElement *root; /* NULL if the file is blank */
} XmlDocument;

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
