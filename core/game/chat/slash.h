/* Chat commands: a typed line becomes a command's arguments, in the order that its `chat` declares. */
#pragma once

#include "kernel/host.h"

/* Checks each command's `chat`, as a version is built. */
Status slash_link(Call *call);
/* `line` starts with '/'. Words are split at spaces unless in double quotes, and the last takes the rest. */
Status slash_run(Call *call, const char *line);
Status slash_help(Call *call);
Status slash_catalog(Call *call);
