/* The small pictures that the client has, by the names that mods use. */
#pragma once

extern const char *const ICONS[];

#define ICON SCHEMA_CHOICE, .choices = ICONS, .type_name = "Icon"
