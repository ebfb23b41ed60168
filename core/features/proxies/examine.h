/* For `gristmill doctor`: tries `server.public_url` as a player's browser would. */
#pragma once

#include "kernel/subcommand/doctor.h"

void proxies_examine(Doctor *doctor);
