/* The log's copy on Discord. Lines wait in the store and go out together, one post in each `feed_every`. */
#pragma once

#include "kernel/host.h"

extern const Table FEED_LINES;
extern const Command FEED_COMMANDS[];
extern const Function FEED_FUNCTIONS[];

/* The handler of the timer `enchant.feed`. */
Status feed_post(Call *call);
