/* A player's own base: carrying and mounting, the lock, upgrades and rebirth. */
#pragma once

#include "kernel/host.h"

extern const Command BASE_COMMANDS[];

/* These listen for `golem.moved` and `golem.gained`, and show the room what has changed. */
Status base_golem_moved(Call *call);
Status base_golem_gained(Call *call);
