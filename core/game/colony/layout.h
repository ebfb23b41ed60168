/* The commands that build, lay, repair and demolish. */
#pragma once

#include "kernel/host.h"

extern const Command LAYOUT_COMMANDS[];
