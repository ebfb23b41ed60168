/* The widgets that screens are made of. Each is `gm.ui.NAME` in Lua, and `{type = NAME, …}` on the wire. */
#pragma once

#include "host/system.h"

extern const Function WIDGETS[];
extern const char *const ICONS[];

#define ICON SCHEMA_CHOICE, .choices = ICONS, .type_name = "Icon"
