/* Chat channels. A mod says who hears a player's line, and chat.c applies the same rules as in a room. */
#pragma once

#include "kernel/host.h"

extern const Function CHANNEL_FUNCTIONS[];

/* `call->player` speaks there. Refuses with `not_in_channel`. */
Status channel_say(Call *call, const char *name, const char *text);
