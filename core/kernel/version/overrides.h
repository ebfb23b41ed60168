/* gm.change and gm.replace: a mod alters what the config or another mod has defined, by saying so. Both run the usual
 * defining function again, so they work for any Function that names what it `defines`. */
#pragma once

#include "kernel/system.h"

/* Kinds of definition. The first is named "KIND ID", such as "item wood", and has `{field}`, or no data if the whole
 * was replaced. The second is named for a screen, and its function alters what that screen has drawn. */
#define OVERRIDE "override"
#define SCREEN_CHANGE "change of a screen"

extern const System OVERRIDES_SYSTEM;
