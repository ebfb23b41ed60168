/* One job at a time, on a thread that starts with the first. A folder or a bucket may hang for good, so the job must
 * own all that it touches: its thread can then be left behind when the server stops. */
#pragma once

#include "base/status.h"
#include "net/loop.h"

/* The first member of its owner's struct. Set `job` and `loop`. */
typedef struct Background {
    Job job;
    Loop *loop;
    Worker *worker;
    Trigger *finished;
} Background;

void background_start(Background *background);
bool background_is_busy(const Background *background);
/* With no loop running: waits that long at most for the job to end, and runs its `done`. */
void background_await(Background *background, int64_t timeout_ms);
/* Gives false if the job is still running. Then its owner must not be freed. */
bool background_end(Background *background);

/* Why a job keeps failing, and when to try it again: after a second, and then ever less often. Zeroed is fine. */
typedef struct Trouble {
    char *message; /* NULL while all is well */
    int64_t wait_ms, retry_at_ms, failures;
} Trouble;

/* Takes note of how a try went, and logs any change. `what` is as in "the backup". */
void trouble_note(Trouble *trouble, const char *what, Status status);
/* From now until the next try. */
int64_t trouble_wait_ms(const Trouble *trouble);

/* Of two times, where 0 is none. */
static inline int64_t earlier_time(int64_t a_ms, int64_t b_ms)
{
    return a_ms && b_ms ? MIN(a_ms, b_ms) : MAX(a_ms, b_ms);
}
