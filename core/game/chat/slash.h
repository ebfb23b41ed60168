/* Chat commands: a typed line becomes a command's arguments, in the order that its `chat` declares. */
#pragma once

#include "kernel/host.h"

/* Checks each command's `chat`, as a version is built. */
Status slash_link(Call *call);
/* `typed` starts with '/'. A command that takes a role is answered in the chat. */
Status slash_run(Call *call, const char *typed);
Status slash_help(Call *call);
Status slash_catalog(Call *call);
