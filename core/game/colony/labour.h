/* What members do in a colony in peacetime, and what admins give it. */
#pragma once

#include "game/colony/room.h"

extern const Command LABOUR_COMMANDS[];
