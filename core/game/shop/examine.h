/* The shop's part of `gristmill doctor`. */
#pragma once

#include "kernel/system.h"

void shop_examine(Doctor *doctor);
