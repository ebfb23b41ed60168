/* How much each faucet and sink has moved, over time. */
#pragma once

#include "host/host.h"

extern const System ECONOMY_SYSTEM;
