/* What a script may do with golems in the quarry. Whatever it calls, and in any order, each golem stays in one place.
 */
#pragma once

#include "kernel/host.h"

extern const Function HANDLING_FUNCTIONS[];

/* Listens for `room.left`: nobody takes a golem out in their hands, even if the mod has failed to see to that. */
Status handling_empty_hands(Call *call);
