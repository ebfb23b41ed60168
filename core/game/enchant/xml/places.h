/* Finds where each element and attribute is written. libxml2 keeps only a line for each element, while messages need
 * the attribute's own line and edits need its bytes. */
#pragma once

#include "game/enchant/xml/tree.h"

/* Fills in the lines and offsets of a document that is well formed. False if its text does not match its tree. */
bool places_find(XmlDocument *document);
