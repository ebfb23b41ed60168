/* What the readers of other servers' XML share. Where our own reader refuses what it does not know, these list it. */
#pragma once

#include "game/enchant/import/foreign.h"

#define EACH_CHILD(child, parent, child_name)                                                                          \
    for (const XmlElement *child = (parent)->children; child; child = child->next)                                     \
        if (text_equal(child->name, child_name))

/* Lists as left out each attribute and child that is not named. Either list may be NULL. */
void element_expect(Import *import, const XmlElement *element, const char *const *attributes,
                    const char *const *children);
/* Its last child of that name, or NULL. */
const XmlElement *element_child(const XmlElement *element, const char *name);
/* NULL if it has none, or `element` is NULL. */
const char *element_text(const XmlElement *element, const char *name);
bool element_flag(Import *import, const XmlElement *element, const char *name, bool fallback);
/* A scroll with the element's `id`, and the grade in that attribute, by name or from 0 to 5. NULL, and listed as left
 * out, if there is no such grade here. */
ForeignScroll *element_scroll(Import *import, const XmlElement *element, const char *grade);
/* Lists the comments that hold entries. */
void elements_note_comments(Import *import, const XmlDocument *document);
