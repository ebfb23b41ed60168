#include "kernel/output.h"

#include "base/log.h"

#include <sys/queue.h>

enum { MAX_GATHER_MS = 40, BUSY_PASS_BYTES = 8 * 1024 };

typedef struct Held {
    uint64_t batch;
    Release release;
    void *data;
    STAILQ_ENTRY(Held) link;
} Held;

typedef struct Output {
    Trigger *wake, *committed;
    STAILQ_HEAD(, Held) held;
    size_t seen_bytes;     /* that were pending in the last pass */
    int64_t gather_end_ms; /* or 0 between batches */
} Output;

void output_hold(Host *host, Release release, void *data)
{
    Held *held = NEW(Held);
    *held = (Held){store_newest_batch(host->store), release, data};
    STAILQ_INSERT_TAIL(&host->output->held, held, link);
    if (output_is_clear(host) || host->failure.error)
        trigger_soon(host->output->wake, 0);
}

bool output_is_clear(const Host *host)
{
    return store_newest_batch(host->store) == store_durable_batch(host->store);
}

bool output_is_behind(const Host *host)
{
    return store_pending_bytes(host->store) > OUTPUT_MAX_PENDING_BYTES;
}

void output_wake(Host *host)
{
    /* Waiting one pass of the loop lets every request that has already arrived join the batch. */
    if (store_can_submit(host->store))
        trigger_soon(host->output->wake, 0);
}

static void release_held(Host *host)
{
    for (Held *held; (held = STAILQ_FIRST(&host->output->held));) {
        bool durable = held->batch <= store_durable_batch(host->store);
        if (!durable && !host->failure.error)
            return;
        STAILQ_REMOVE_HEAD(&host->output->held, link);
        held->release(held->data, durable);
        free(held);
    }
}

static void note_failure(Host *host, Status status)
{
    if (!status.error || host->failure.error)
        return;
    host->failure = status_copy(&host->arena, status);
    log_error("%s. Stopping: all that was acknowledged is safe, and nothing else was kept", status.error->message);
    loop_stop(host->loop);
}

static Status put_promised_rows(Call *call)
{
    return call_systems(call, HOOK(before_commit));
}

static void submit(Host *host)
{
    /* Until a version is in force, start-up may yet fail, and then must leave the store as it was. */
    if (!host->version || host->failure.error || !store_can_submit(host->store))
        return;
    SCRATCH(arena);
    note_failure(host, call_transact(&(Call){host, .arena = &arena}, put_promised_rows));
    if (!host->failure.error)
        store_submit(host->store);
}

static void submit_and_release(void *data)
{
    Host *host = data;
    submit(host);
    release_held(host);
}

/* Each commit rewrites every page that it touches, so a batch that is still growing fast is worth a short wait. */
static void gather(void *data)
{
    Host *host = data;
    Output *output = host->output;
    size_t bytes = store_pending_bytes(host->store);
    int64_t now_ms = monotonic_ms();
    if (!output->gather_end_ms)
        output->gather_end_ms = now_ms + MAX_GATHER_MS;
    if (store_can_submit(host->store) && bytes > output->seen_bytes + BUSY_PASS_BYTES &&
        now_ms < output->gather_end_ms) {
        output->seen_bytes = bytes;
        trigger_soon(output->wake, 0);
        release_held(host);
        return;
    }
    output->gather_end_ms = 0;
    output->seen_bytes = 0;
    submit_and_release(host);
}

static void committed(void *data)
{
    Host *host = data;
    note_failure(host, store_collect(host->store));
    gather(host);
}

void output_flush(Host *host)
{
    do {
        note_failure(host, store_wait(host->store));
        submit_and_release(host);
    } while (host->version && !host->failure.error && !output_is_clear(host));
}

void output_start(Host *host)
{
    Output *output = host->output = ARENA_NEW(&host->arena, Output);
    STAILQ_INIT(&output->held);
    output->wake = trigger_timer(host->loop, gather, host);
    output->committed = trigger_readable(host->loop, store_fd(host->store), committed, host);
}

void output_stop(Host *host)
{
    for (Held *held; (held = STAILQ_FIRST(&host->output->held)); free(held)) {
        STAILQ_REMOVE_HEAD(&host->output->held, link);
        held->release(held->data, false);
    }
    trigger_free(host->output->wake);
    trigger_free(host->output->committed);
}
