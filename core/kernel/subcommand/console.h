/* The command line's way to a running server. */
#pragma once

#include "base/status.h"

/* Runs an admin command on the server that is using the folder `data`, and waits. Its refusal is this one's. */
Status console_ask(Arena *arena, const char *data, const char *op, Value args, Value *result);
