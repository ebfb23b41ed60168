/* The market in Lua. All of it only reads: players trade through commands. */
#pragma once

#include "kernel/host.h"

extern const Function MARKET_FUNCTIONS[];
