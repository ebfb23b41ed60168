/* gm.store: a mod's durable tables. */
#pragma once

#include "kernel/system.h"

extern const System STORAGE_SYSTEM;
