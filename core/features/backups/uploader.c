#include "features/backups/uploader.h"

#include "base/log.h"
#include "features/backups/mirror.h"

#define UPLOAD_EVERY_MS SECOND_MS

enum { PATIENCE_MS = 30000 };

struct Uploader {
    Background background;
    /* The thread's, while a job runs. */
    Arena arena;
    const char *job_url;
    Remote remote;
    Mirror mirror;
    Status status;
    atomic_bool cancelled;

    Host *host;
    LogQueue *queue;
    Callback changed;
    void *data;
    Trigger *alarm;
    char *url, *proven;
    bool has_work, lists_next, has_caught_up;
    Trouble trouble;
    /* Monotonic. The first two are of the oldest write that a job has been given, and that none has. */
    int64_t sending_since_ms, waiting_since_ms, started_ms;
};

Background *uploader_background(Uploader *uploader)
{
    return &uploader->background;
}

const Trouble *uploader_trouble(const Uploader *uploader)
{
    return &uploader->trouble;
}

bool uploader_has_caught_up(const Uploader *uploader)
{
    return uploader->has_caught_up;
}

int64_t uploader_behind_since_ms(const Uploader *uploader)
{
    int64_t own_ms = earlier_time(uploader->sending_since_ms, uploader->waiting_since_ms);
    return uploader->url ? earlier_time(own_ms, log_queue_behind_since_ms(uploader->queue)) : 0;
}

static void work(Job *job)
{
    Uploader *uploader = (Uploader *)job;
    Arena *arena = &uploader->arena;
    uploader->status = uploader->remote.bucket ? OK
                                               : remote_open(arena, uploader->job_url, PATIENCE_MS,
                                                             &uploader->cancelled, &uploader->remote);
    if (!uploader->status.error)
        uploader->status = mirror_run(arena, &uploader->mirror);
}

static void start_job(void *data)
{
    Uploader *uploader = data;
    const LogQueueState *state = log_queue_state(uploader->queue);
    Arena *arena = &uploader->arena;
    if (background_is_busy(&uploader->background) || !uploader->url || !uploader->has_work || !state->is_open)
        return;
    if (!text_equal(uploader->job_url, uploader->url))
        remote_close(&uploader->remote);
    arena_free(arena);
    BackupSettings settings = backup_settings(arena, uploader->host->version);
    uploader->job_url = arena_text(arena, uploader->url);
    uploader->mirror = (Mirror){.remote = &uploader->remote,
                                .folder = arena_format(arena, "%s/%s", settings.shelf.folder, state->history),
                                .history = arena_text(arena, state->history),
                                .lists_first = uploader->lists_next,
                                .run = arena_text(arena, store_run(uploader->host->store)),
                                .segment = arena_text(arena, state->segment),
                                .segment_bytes = state->segment_bytes,
                                .thinning = {.retention = settings.retention,
                                             .proven = uploader->proven ? arena_text(arena, uploader->proven) : NULL,
                                             .is_logging = settings.every_ms}};
    uploader->sending_since_ms = earlier_time(uploader->sending_since_ms, uploader->waiting_since_ms);
    uploader->waiting_since_ms = 0;
    uploader->has_work = uploader->lists_next = false;
    uploader->started_ms = monotonic_ms();
    background_start(&uploader->background);
}

static void done(Job *job)
{
    Uploader *uploader = (Uploader *)job;
    const Mirror *mirror = &uploader->mirror;
    bool failed = uploader->status.error;
    bool is_current = text_equal(uploader->job_url, uploader->url) &&
                      text_equal(mirror->history, log_queue_state(uploader->queue)->history);
    if (is_current && !uploader->cancelled)
        trouble_note(&uploader->trouble, "the copy to the bucket", uploader->status);
    uploader->lists_next |= failed;
    uploader->has_work |= failed || mirror->has_more || !is_current;
    if (is_current && mirror->has_caught_up) {
        uploader->sending_since_ms = 0;
        uploader->has_caught_up = true;
    }
    if (is_current && mirror->is_foreign) {
        log_warn("%s in the bucket has been written by another machine, or under another key", mirror->history);
        uploader->lists_next = true;
        uploader->has_caught_up = false;
        log_queue_fork(uploader->queue);
    }
    uploader_wake(uploader, mirror->has_more && !failed);
    uploader->changed(uploader->data);
}

static void follow_config(Uploader *uploader)
{
    const char *url = value_text(version_config(uploader->host->version, "backup"), "bucket");
    if (text_equal(*url ? url : NULL, uploader->url))
        return;
    free(uploader->url);
    free(uploader->trouble.message);
    uploader->url = *url ? memory_text(url) : NULL;
    uploader->trouble = (Trouble){.failures = uploader->trouble.failures};
    uploader->has_work = true;
    uploader->has_caught_up = false;
    uploader->sending_since_ms = monotonic_ms();
}

void uploader_wake(Uploader *uploader, bool at_once)
{
    LogQueueState *state = log_queue_state(uploader->queue);
    follow_config(uploader);
    uploader->has_work |= state->saved_since_ms != 0;
    uploader->waiting_since_ms = earlier_time(uploader->waiting_since_ms, state->saved_since_ms);
    state->saved_since_ms = 0;
    if (!uploader->url || !uploader->has_work)
        return;
    int64_t pause_ms = uploader->has_caught_up ? uploader->started_ms + UPLOAD_EVERY_MS - monotonic_ms() : 0;
    if (at_once)
        start_job(uploader);
    else
        trigger_set(uploader->alarm, MAX(pause_ms, trouble_wait_ms(&uploader->trouble)));
}

void uploader_note_proven(Uploader *uploader, const char *name)
{
    free(uploader->proven);
    uploader->proven = memory_text(name);
    uploader->has_work = uploader->lists_next = true;
}

void uploader_cancel(Uploader *uploader)
{
    uploader->cancelled = true;
}

Uploader *uploader_new(Host *host, LogQueue *queue, Callback changed, void *data)
{
    Uploader *uploader = NEW(Uploader);
    *uploader = (Uploader){.background = {.job = {work, done}, .loop = host->loop},
                           .host = host,
                           .queue = queue,
                           .changed = changed,
                           .data = data,
                           .alarm = trigger_timer(host->loop, start_job, uploader)};
    return uploader;
}

void uploader_free(Uploader *uploader)
{
    trigger_free(uploader->alarm);
    if (!background_end(&uploader->background))
        return;
    remote_close(&uploader->remote);
    arena_free(&uploader->arena);
    free(uploader->trouble.message);
    free(uploader->url);
    free(uploader->proven);
    free(uploader);
}
