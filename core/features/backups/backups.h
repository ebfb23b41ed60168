/* Scheduled backups. They follow real time as the game's clock knows it, so setting the system clock cannot stop them.
 */
#pragma once

#include "kernel/host.h"

extern const System BACKUPS_SYSTEM;
