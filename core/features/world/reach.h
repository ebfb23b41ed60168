/* What every action in a room checks: that it is near enough, and not too soon after the last. */
#pragma once

#include "features/world/avatars.h"

extern const System COOLDOWNS_SYSTEM;

/* Refuses with `too_far` if `distance` is more than `reach`, or with 0 more than the reach in their room. */
Status reach_require(Call *call, const Avatar *avatar, double distance, double reach);
/* The same for a rectangle of tiles, within the room's reach. */
Status avatar_reach(Call *call, const Avatar *avatar, int64_t x, int64_t y, int64_t width, int64_t height);

/* Lets `call->player` do the thing of this name once in `every_ms`, and `burst` times together after a rest. Refuses
 * with `too_soon`. Undoing gives the turn back, and reconnecting does not. */
Status cooldown_take(Call *call, const char *name, int64_t every_ms, int64_t burst);
