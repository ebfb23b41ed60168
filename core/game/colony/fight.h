/* The commands of a raid. */
#pragma once

#include "kernel/host.h"

extern const Command FIGHT_COMMANDS[];
