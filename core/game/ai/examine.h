/* The model's part of `gristmill doctor`. */
#pragma once

#include "kernel/system.h"

void ai_examine(Doctor *doctor);
