/* The small pictures that the client has, by the names that mods use. */
#pragma once

extern const char *const ICONS[];

/* One of those, or the name of a mod's image. */
#define ICON SCHEMA_CHOICE, .choices = ICONS, .or_dotted = true, .type_name = "Icon"
