/* An XML file as a tree that knows where each of its parts is written. */
#pragma once

#include "base/value.h"

#define XML_SPACE " \t\r\n"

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
