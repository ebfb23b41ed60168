/* gm.store: a mod's durable tables. */
#pragma once

#include "host/system.h"

extern const System STORAGE_SYSTEM;
