/* What the quarry stores about each player, and what follows from it. */
#pragma once

#include "kernel/host.h"

extern const Table QUARRY_MINERS;
extern const Function MINER_FUNCTIONS[];
extern const Class MINER_CLASSES[];

Status miner_describe(Call *call);
