/* How the server is doing: /healthz, /metrics and `server.status`. */
#pragma once

#include "host/system.h"

extern const System STATUS_SYSTEM;
