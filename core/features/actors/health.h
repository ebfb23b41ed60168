/* The health of actors and of players. A blow, the death that it causes and all that a mod does about that are one
 * transaction. */
#pragma once

#include "features/world/avatars.h"

extern const Function HEALTH_FUNCTIONS[];

/* With 0 for both, they have none. */
Status avatar_set_health(Call *call, Avatar *avatar, int64_t health, int64_t max_health);
