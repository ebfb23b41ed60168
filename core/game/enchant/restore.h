/* Undoing an attempt, to settle a dispute. */
#pragma once

#include "kernel/host.h"

extern const Command RESTORE_COMMANDS[];
