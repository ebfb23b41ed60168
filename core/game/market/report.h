/* Tells the admin what reconciling has done: each note in the log at once, and all of it as the command's reply. */
#pragma once

#include "game/market/state.h"

enum { REPORT_MAX_NOTES = 200 };

/* These count once the transaction has committed. */
void report_note(Call *call, const char *text);
void report_progress(Call *call, int64_t uploaded, int64_t replayed);

/* From `market.reconcile`. Refuses with `busy` if another is waiting. */
Status report_await(Call *call, Value without);
/* Replies to it. `awaited` names the servers that the exchange is still closed for. */
Status report_deliver(Call *call, Status status, Value awaited);
