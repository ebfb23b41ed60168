/* One attempt: check, spend the scroll, roll, change the item, pay crystals, log. It is only ever a command of its own,
 * so nothing can see the roll and then undo it. */
#pragma once

#include "kernel/host.h"

extern const Command ATTEMPT_COMMANDS[];
extern const Function ATTEMPT_FUNCTIONS[];

/* The handler of the timer `enchant.queued`. */
Status attempt_run_queued(Call *call);
