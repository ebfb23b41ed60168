#include "features/debugging/debugging.h"

#include "features/debugging/running.h"
#include "features/debugging/stored.h"

const System DEBUGGING_SYSTEM = {.name = "debugging", .commands = COMMAND_LISTS(RUNNING_COMMANDS, STORED_COMMANDS)};
