/* A system may leave its rules to a shipped mod of its own name. A site whose scripts lack that mod, such as those from
 * before the system had one, gets the shipped one in its place, as it does for a missing config file. */
#pragma once

#include "kernel/version/version.h"

/* The kind of Definition that names such a system. */
#define SYSTEM_MOD "system's mod"

/* For the system's `configure`. */
Status stand_in_for_mod(Call *call, const char *name);
