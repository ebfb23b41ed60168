/* Schemas written in Lua: gm.integer, gm.text and the rest, for the arguments of commands and screens and for a
 * mod's config. A script holds only a handle, so it cannot alter a type once that has been checked. */
#pragma once

#include "kernel/version/version.h"

extern const System TYPES_SYSTEM;

/* A parameter that takes a table of names and types. */
#define TYPE_FIELDS SCHEMA_MAP, .of = OF(SCHEMA_OBJECT, .type_name = "Type")

/* Turns such a table into a record's schema, which lives as long as the version. */
Status types_record(Call *call, Value fields, const Schema **record);
