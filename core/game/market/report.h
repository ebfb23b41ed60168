/* Tells the admin what was made good after a restore: in the log, and in the replies of the admins' commands. */
#pragma once

#include "game/market/state.h"

enum { REPORT_MAX_NOTES = 200 };

/* These count once the transaction has committed. */
void report_note(Call *call, const char *text);
void report_progress(Call *call, int64_t uploaded, int64_t replayed);

/* Sums up in the log, if anything has been counted since it last did. */
void report_log_progress(Host *host);
/* `{uploaded, replayed, notes, more_notes_in_log}`. */
Value report_summary(Call *call);

/* From `market.reconcile`. Refuses with `busy` if another is waiting. */
Status report_await(Call *call, Value without);
/* Whether one is waiting, and was before the message in `call->args` was sent. */
bool report_is_awaited(const Call *call);
/* Replies to it. `awaited` names the servers that the exchange is still closed for. */
Status report_deliver(Call *call, Status status, Value awaited);
