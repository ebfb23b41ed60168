/* How the server is doing: /healthz, its own metrics and `server.status`. */
#pragma once

#include "kernel/system.h"

extern const System STATUS_SYSTEM;
