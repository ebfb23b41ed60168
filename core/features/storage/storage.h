/* gm.store: a mod's durable tables. */
#pragma once

#include "kernel/system.h"

extern const System STORAGE_SYSTEM;
/* mod/store/player or "-"/key → {version, key, value} */
extern const Table MOD_ROWS;
