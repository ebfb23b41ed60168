/* Trade with caravans: its commands, and what scripts can ask of the market. */
#pragma once

#include "kernel/host.h"

extern const Command TRADING_COMMANDS[];
extern const Function TRADING_FUNCTIONS[];
