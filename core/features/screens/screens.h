/* Screens: read-only Lua functions from state to widgets. An open screen is kept as a name, its arguments and the
 * rows that it read, and is drawn again when one of those is written or the scripts change. */
#pragma once

#include "features/screens/drawing.h"

enum { SCREENS_MAX_OPEN = 32 };

extern const System SCREENS_SYSTEM;

/* Draws one screen that is out of date, and returns false if there was none. The loop does this. */
bool screens_refresh_one(Host *host);
/* Marks the screens whose time has come as out of date. The loop does this each second. */
void screens_notice_time(Host *host);
