/* Discord's part of `gristmill doctor`. */
#pragma once

#include "kernel/system.h"

void discord_examine(Doctor *doctor);
