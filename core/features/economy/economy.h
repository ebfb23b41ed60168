/* How much each faucet and sink has moved, over time. */
#pragma once

#include "kernel/host.h"

extern const System ECONOMY_SYSTEM;
