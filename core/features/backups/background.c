#include "features/backups/background.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"

#include <poll.h>

#define MAX_WAIT_MS MINUTE_MS

void background_start(Background *background)
{
    if (!background->worker) {
        background->worker = worker_new();
        background->finished = trigger_worker(background->loop, background->worker);
    }
    worker_submit(background->worker, &background->job);
}

bool background_is_busy(const Background *background)
{
    return background->worker && worker_backlog(background->worker);
}

void background_await(Background *background, int64_t timeout_ms)
{
    if (background_is_busy(background) &&
        poll(&(struct pollfd){.fd = worker_fd(background->worker), .events = POLLIN}, 1, (int)MAX(0, timeout_ms)) > 0)
        worker_collect(background->worker);
}

bool background_end(Background *background)
{
    trigger_free(background->finished);
    if (background_is_busy(background))
        return false;
    worker_free(background->worker);
    return true;
}

void trouble_note(Trouble *trouble, const char *what, Status status)
{
    char *message = status.error ? text_repair(memory_text(status.error->message)) : NULL;
    if (message && !trouble->message)
        log_error("%s failed, and will be tried again: %s", what, message);
    if (!message && trouble->message)
        log_info("%s works again", what);
    free(trouble->message);
    trouble->message = message;
    trouble->failures += message != NULL;
    trouble->wait_ms = message ? MIN(MAX(SECOND_MS, 2 * trouble->wait_ms), MAX_WAIT_MS) : 0;
    trouble->retry_at_ms = monotonic_ms() + trouble->wait_ms;
}

int64_t trouble_wait_ms(const Trouble *trouble)
{
    return MAX(0, trouble->retry_at_ms - monotonic_ms());
}
