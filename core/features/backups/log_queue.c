#include "features/backups/log_queue.h"

#include "base/log.h"
#include "features/backups/register.h"

/* Each write costs a sync, perhaps of the store's own disk. */
enum { WRITE_EVERY_MS = 200 };

/* What the thread has while a job runs. */
typedef struct LogQueueJob {
    Arena arena;
    LogWriter writer;
    Chunks chunks;
    bool opens, is_new;
    Position start;
    Opening opening;
    Status status;
} LogQueueJob;

struct LogQueue {
    Background background;
    LogQueueJob job;
    Host *host;
    Callback changed;
    void *data;
    Trigger *alarm;

    LogQueueState state;
    char *history, *shelf;
    bool has_begun, is_logging, is_new_history;
    bool is_job_outdated; /* the history must be opened again, whatever the job finds */
    bool is_flush_wanted, is_job_flush;
    Position position;
    Chunks waiting;
    size_t waiting_bytes; /* the job's too */
    int64_t gap_since_ms, gap_batch, wrote_ms;
};

LogQueueState *log_queue_state(LogQueue *queue)
{
    return &queue->state;
}

Background *log_queue_background(LogQueue *queue)
{
    return &queue->background;
}

static int64_t oldest_ms(const Chunks *chunks)
{
    return STAILQ_EMPTY(chunks) ? 0 : STAILQ_FIRST(chunks)->since_ms;
}

int64_t log_queue_behind_since_ms(const LogQueue *queue)
{
    return earlier_time(queue->gap_since_ms, earlier_time(oldest_ms(&queue->job.chunks), oldest_ms(&queue->waiting)));
}

static void free_chunks(LogQueue *queue, Chunks *chunks)
{
    for (Chunk *chunk; (chunk = STAILQ_FIRST(chunks)); free(chunk)) {
        STAILQ_REMOVE_HEAD(chunks, link);
        queue->waiting_bytes -= chunk->batches.size;
        arena_free(&chunk->arena);
    }
}

static bool has_work(const LogQueue *queue)
{
    return queue->is_flush_wanted || (queue->is_logging && (!queue->state.is_open || !STAILQ_EMPTY(&queue->waiting)));
}

static void wake(LogQueue *queue)
{
    if (!queue->has_begun || background_is_busy(&queue->background) || !has_work(queue))
        return;
    int64_t pause_ms = queue->state.is_open ? queue->wrote_ms + WRITE_EVERY_MS - monotonic_ms() : 0;
    trigger_soon(queue->alarm, MAX(pause_ms, trouble_wait_ms(&queue->state.trouble)));
}

static void reopen(LogQueue *queue)
{
    queue->state.is_open = false;
    queue->is_job_outdated = background_is_busy(&queue->background);
    wake(queue);
}

static void drop_waiting(LogQueue *queue)
{
    queue->gap_since_ms = earlier_time(log_queue_behind_since_ms(queue), monotonic_ms());
    free_chunks(queue, &queue->waiting);
}

static Chunk *newest_chunk(const LogQueue *queue)
{
    return STAILQ_EMPTY(&queue->waiting) ? NULL : (Chunk *)((char *)queue->waiting.stqh_last - offsetof(Chunk, link));
}

static Chunk *add_chunk(LogQueue *queue)
{
    Chunk *chunk = NEW(Chunk);
    *chunk = (Chunk){.batches = {&chunk->arena},
                     .before = queue->position,
                     .after = queue->position,
                     .at_ms = clock_utc_ms(&queue->host->clock),
                     .since_ms = monotonic_ms()};
    STAILQ_INSERT_TAIL(&queue->waiting, chunk, link);
    wake(queue);
    return chunk;
}

static void follow(void *data)
{
    LogQueue *queue = data;
    Host *host = queue->host;
    size_t size = logged_batch_size(host->store);
    if (queue->is_logging && queue->waiting_bytes + size > LOG_QUEUE_MAX_BYTES) {
        if (!queue->gap_since_ms)
            log_warn("the backup has fallen too far behind, so it will go on from a new full copy");
        drop_waiting(queue);
        reopen(queue);
    } else if (queue->is_logging) {
        Chunk *chunk = newest_chunk(queue);
        clock_now_ms(&host->clock);
        if (!chunk || !chunk->batches.size || chunk->batches.size >= FRAME_BYTES)
            chunk = add_chunk(queue);
        logged_batch_append(&chunk->batches, host->store, clock_utc_ms(&host->clock));
        chunk->after = store_position(host->store);
        queue->waiting_bytes += size;
    }
    queue->position = store_position(host->store);
}

void log_queue_note_files(LogQueue *queue)
{
    const Chunk *newest = newest_chunk(queue);
    if (queue->is_logging && (!newest || newest->batches.size))
        add_chunk(queue);
}

void log_queue_end_segment(LogQueue *queue)
{
    if (queue->is_logging)
        add_chunk(queue)->ends_segment = true;
}

static void work(Job *base)
{
    LogQueueJob *job = &((LogQueue *)base)->job;
    job->status = job->opens ? log_writer_open(&job->arena, &job->writer, job->start, job->is_new, &job->opening)
                             : log_writer_append(&job->arena, &job->writer, &job->chunks);
}

static void start_job(void *data)
{
    LogQueue *queue = data;
    LogQueueJob *job = &queue->job;
    if (background_is_busy(&queue->background) || !has_work(queue))
        return;
    arena_free(&job->arena);
    job->writer.settings = backup_settings(&job->arena, queue->host->version);
    job->writer.history = arena_text(&job->arena, queue->history);
    job->opens = !queue->state.is_open;
    job->is_new = queue->is_new_history;
    job->start = STAILQ_EMPTY(&queue->waiting) ? queue->position : STAILQ_FIRST(&queue->waiting)->before;
    queue->is_job_flush = queue->is_flush_wanted;
    queue->is_job_outdated = queue->is_flush_wanted = false;
    if (!job->opens) {
        STAILQ_CONCAT(&job->chunks, &queue->waiting);
        queue->wrote_ms = monotonic_ms();
    }
    background_start(&queue->background);
}

static void use_history(LogQueue *queue, const char *history, bool is_new)
{
    free(queue->history);
    queue->state.history = queue->history = memory_text(history);
    queue->is_new_history = is_new;
    reopen(queue);
}

static Status name_new_history(Call *call, const char **history)
{
    BackupRecord record;
    TRY(backup_record_load(call->tx, &record));
    *history = record.history = history_name_new(call->arena, shelf_of(call->arena, call->version).server,
                                                 record.history, clock_utc_ms(&call->host->clock));
    record.proven_ms = record.bucket_proven_ms = 0;
    return backup_record_save(call->tx, &record);
}

static Status fork_history(Call *call)
{
    const char *history;
    TRY(name_new_history(call, &history));
    call_log(call, "the backups go on in a new history, %s", history);
    use_history(call_data(call, LogQueue), history, true);
    return OK;
}

void log_queue_fork(LogQueue *queue)
{
    if (!queue->host->stopping)
        host_transact(queue->host, "beginning a history of backups", fork_history, CALL_DATA(LogQueue, queue));
}

static Status finish_opening(LogQueue *queue)
{
    LogQueueJob *job = &queue->job;
    if (job->status.error || queue->is_job_outdated)
        return job->status;
    if (job->opening == OPENED_NOTHING) {
        log_queue_fork(queue);
        return queue->is_new_history ? OK : fail(&job->arena, "io", "a new history could not be begun");
    }
    queue->state.is_open = true;
    queue->is_new_history = false;
    queue->state.needs_copy = queue->is_logging && job->opening == OPENED_WITH_GAP;
    queue->gap_batch = queue->position.batch;
    if (queue->state.needs_copy) {
        drop_waiting(queue);
        return OK;
    }
    queue->gap_since_ms = 0;
    queue->state.saved_since_ms = earlier_time(queue->state.saved_since_ms, monotonic_ms());
    log_queue_note_files(queue);
    return OK;
}

static Status finish_writing(LogQueue *queue)
{
    LogQueueJob *job = &queue->job;
    TEXT_STORE(queue->state.segment, job->writer.name);
    queue->state.segment_bytes = job->writer.synced_bytes;
    if (!job->status.error) {
        queue->state.saved_since_ms = earlier_time(queue->state.saved_since_ms, oldest_ms(&job->chunks));
    } else if (!queue->is_job_outdated) {
        STAILQ_CONCAT(&job->chunks, &queue->waiting);
        STAILQ_CONCAT(&queue->waiting, &job->chunks);
    }
    free_chunks(queue, &job->chunks);
    if (!status_is(job->status, "history_gone"))
        return job->status;
    log_warn("%s", job->status.error->message);
    reopen(queue);
    return OK;
}

static void done(Job *base)
{
    LogQueue *queue = (LogQueue *)base;
    bool opened = queue->job.opens;
    Status status = opened ? finish_opening(queue) : finish_writing(queue);
    /* That the folder can be read does not show that it can be written. */
    if (status.error || !opened)
        trouble_note(&queue->state.trouble, "the backup", status);
    queue->is_flush_wanted |= queue->is_job_flush && !status.error && (opened || !queue->state.is_open);
    queue->is_job_flush = false;
    if (queue->is_flush_wanted)
        start_job(queue);
    else if (opened && !status.error && queue->state.trouble.message)
        log_queue_flush(queue);
    wake(queue);
    queue->changed(queue->data);
}

void log_queue_flush(LogQueue *queue)
{
    queue->is_flush_wanted = true;
    start_job(queue);
}

bool log_queue_is_flushing(const LogQueue *queue)
{
    return queue->is_flush_wanted || queue->is_job_flush;
}

void log_queue_note_copy(LogQueue *queue, const char *history, int64_t batch)
{
    LogQueueState *state = &queue->state;
    state->saved_since_ms = earlier_time(state->saved_since_ms, monotonic_ms());
    if (!state->is_open || !text_equal(history, queue->history) || batch < queue->gap_batch)
        return;
    state->saved_since_ms = earlier_time(state->saved_since_ms, queue->gap_since_ms);
    state->needs_copy = false;
    queue->gap_since_ms = 0;
}

static void apply_settings(Call *call)
{
    LogQueue *queue = call_data(call, LogQueue);
    BackupSettings settings = backup_settings(call->arena, call->version);
    if (queue->is_logging != (settings.every_ms > 0) || !text_equal(queue->shelf, settings.shelf.folder)) {
        queue->is_logging = settings.every_ms > 0;
        free(queue->shelf);
        queue->shelf = memory_text(settings.shelf.folder);
        free_chunks(queue, &queue->waiting);
        queue->state.needs_copy = false;
        queue->gap_since_ms = 0;
        reopen(queue);
    }
    log_queue_note_files(queue);
}

Status log_queue_adopt(Call *call, LogQueue *queue)
{
    BackupRecord record;
    call_on_commit(call, apply_settings, CALL_DATA(LogQueue, queue));
    if (queue->has_begun)
        return OK;
    TRY(backup_record_load(call->tx, &record));
    /* A store with no position is new, or restored, or was last written by a release that kept none. */
    bool is_new = !record.history || !queue->position.batch;
    if (is_new)
        TRY(name_new_history(call, &record.history));
    use_history(queue, record.history, is_new);
    return OK;
}

void log_queue_begin(LogQueue *queue)
{
    queue->has_begun = true;
    start_job(queue);
}

LogQueue *log_queue_new(Host *host, Callback changed, void *data)
{
    LogQueue *queue = NEW(LogQueue);
    *queue = (LogQueue){.background = {.job = {work, done}, .loop = host->loop},
                        .job.writer = {.lock_fd = -1, .segment.fd = -1},
                        .host = host,
                        .changed = changed,
                        .data = data,
                        .alarm = trigger_timer(host->loop, start_job, queue),
                        .position = store_position(host->store)};
    TEXT_STORE(queue->job.writer.run, store_run(host->store));
    STAILQ_INIT(&queue->waiting);
    STAILQ_INIT(&queue->job.chunks);
    store_follow(host->store, follow, queue);
    return queue;
}

void log_queue_free(LogQueue *queue)
{
    store_follow(queue->host->store, NULL, NULL);
    trigger_free(queue->alarm);
    if (!background_end(&queue->background))
        return;
    free_chunks(queue, &queue->waiting);
    log_writer_close(&queue->job.writer);
    arena_free(&queue->job.arena);
    free(queue->state.trouble.message);
    free(queue->history);
    free(queue->shelf);
    free(queue);
}
