/* Takes personal data out of the logs of attempts and edits, which are kept for good: every address at 30 days, and
 * a player's at once when they delete their account. */
#pragma once

#include "kernel/host.h"

/* The system's `adopt` and `forget_player` hooks. */
Status retention_adopt(Call *call);
Status retention_forget_player(Call *call);
/* The handler of each of its timers. */
Status retention_resume(Call *call);
