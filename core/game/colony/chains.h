/* `Colony:chains`: each chain of production, its rates, and what holds it back. */
#pragma once

#include "kernel/host.h"

extern const Function CHAIN_FUNCTIONS[];
