/* What clients are told of the colony's kinds; see docs/protocol.md. */
#pragma once

#include "kernel/host.h"

/* The system's `catalog`. */
Status colony_catalog(Call *call);
