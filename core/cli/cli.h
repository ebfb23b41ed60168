/* The command line. */
#pragma once

#include "kernel/system.h"

/* `game` ends in NULL. Returns 0 for success, 1 for a refusal or a problem found, and 2 for a wrong call. */
int cli_main(int argc, char **argv, const System *const *game);
