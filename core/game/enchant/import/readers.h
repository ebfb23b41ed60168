/* A reader for each server's files. Each adds to the import, whose reader's `path` names the file. */
#pragma once

#include "game/enchant/import/foreign.h"
#include "game/enchant/xml/dialects.h"

void acis_read_scrolls(Import *import, const XmlElement *root);
void acis_read_enchants(Import *import, const XmlElement *root);
void lucera_read(Import *import, const XmlElement *root);
void l2j_read(Import *import, const XmlDocument *items, const XmlDocument *groups);

/* `bytes` are a Java .properties file. DIALECT_NONE if it has no chances that are known. */
Dialect properties_dialect(Arena *arena, Value bytes);
void properties_read(Import *import, Value bytes);
