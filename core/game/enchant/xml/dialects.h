/* Tells the enchant files of Lineage II servers apart, by the shape of their first entry. Pure. */
#pragma once

#include "game/enchant/xml/tree.h"

typedef enum Dialect {
    DIALECT_NONE, /* ours, or nobody's */
    DIALECT_ACIS_SCROLLS,
    DIALECT_ACIS_ENCHANTS,
    DIALECT_L2J_ITEMS,
    DIALECT_L2J_GROUPS,
    DIALECT_LUCERA,
    DIALECT_ACIS_PROPERTIES,
    DIALECT_L2JBRASIL,
    DIALECT_OLD_LUCERA,
} Dialect;

/* As in "this is …". */
extern const char *const DIALECT_NAMES[];

/* `root` may be NULL. */
Dialect dialect_of_xml(const XmlElement *root);
