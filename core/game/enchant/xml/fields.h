/* Attributes as people type them. A bad one is reported to the reader, and reads as its fallback. */
#pragma once

#include "game/enchant/xml/document.h"

enum { FIELD_MAX_LEVEL = 65535 };

/* Reports each attribute that is not in `known`, each of `required` that is missing, and each child that is not a
 * `child`. The lists end in NULL, and any of the three may be NULL. */
void fields_check(XmlReader *reader, const XmlElement *element, const char *const *known, const char *const *required,
                  const char *child);
/* The first of the `name` elements of a file, which is either one of them or a root around them. Those that follow may
 * have other names, which have been reported. NULL if the file is blank, or its root is empty. */
const XmlElement *fields_first(XmlReader *reader, const XmlDocument *document, const char *name);

int field_whole(XmlReader *reader, const XmlElement *element, const char *name, int least, int most, int fallback);
/* In millionths. `least` is 0 or -100. */
int32_t field_percent(XmlReader *reader, const XmlElement *element, const char *name, int least, int32_t fallback);
int32_t field_multiplier(XmlReader *reader, const XmlElement *element, const char *name, int32_t fallback);
/* The index of its value in `choices`, or -1. */
int field_choice(XmlReader *reader, const XmlElement *element, const char *name, const char *const *choices);
/* Reads "5" or "4-6", with a hyphen or the dash that a word processor makes of it. */
bool levels_parse(const char *text, int *from, int *to);
/* Reports that it is not `wanted`, quoting its value. */
void field_reject(XmlReader *reader, const XmlAttribute *attribute, const char *wanted);
