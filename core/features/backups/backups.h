/* Scheduled backups. Each is `gristmill backup` in a process of its own, since LMDB lets a process open a store only
 * once, and so that nothing which happens to it can hurt the game. They follow the system's clock, not the game's. */
#pragma once

#include "kernel/host.h"

extern const System BACKUPS_SYSTEM;
