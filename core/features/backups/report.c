#include "features/backups/report.h"

#include "features/backups/key.h"
#include "features/backups/register.h"
#include "features/metrics/metrics.h"

static const Table BACKUP_NEWS = {"backup_news", 1}; /* has no rows */

static void push_listed(Arena *arena, Value *list, Value file, bool own)
{
    value_push(arena, list,
               value_copy(arena, V_MAP({"file", value_get(file, "file")}, {"made_ms", value_get(file, "made_ms")},
                                       {"bytes", value_get(file, "bytes")}, {"own", v_bool(own)})));
}

static bool is_registered(Value registered, Value file)
{
    EACH_ITEM (entry, registered)
        if (text_equal(value_text(*entry, "name"), value_text(file, "name")))
            return true;
    return false;
}

static void list_copies(Arena *arena, const Copier *copier, Value registered, bool own, Value *listed)
{
    EACH_ITEM (file, copier->contents.copies)
        if (text_equal(value_text(*file, "history"), copier->history) == own)
            push_listed(arena, listed, *file, own);
    EACH_ITEM (file, copier->contents.loose)
        if (is_registered(registered, *file) == own &&
            (own || text_equal(value_text(*file, "server"), copier->settings.shelf.server)))
            push_listed(arena, listed, *file, own);
}

static Status take_contents(Call *call)
{
    Backups *backups = backups_of(call->host);
    const Copier *copier = backups->copier;
    Value registered, loose = V_EMPTY_LIST, listed = V_EMPTY_LIST;
    EACH_ITEM (file, copier->contents.loose)
        if (text_equal(value_text(*file, "server"), copier->settings.shelf.server))
            value_push(call->arena, &loose, *file);
    TRY(register_begin(call, loose));
    /* At other times the folder may be out of reach, and then seems empty. */
    if (copier->task == TASK_THIN && copier->contents.copies.count)
        TRY(register_drop_missing(call->tx, copier->contents.loose));
    TRY(register_read(call->tx, &registered));
    list_copies(call->arena, copier, registered, true, &listed);
    list_copies(call->arena, copier, registered, false, &listed);
    arena_free(&backups->listing_arena);
    backups->listing = value_copy(&backups->listing_arena, listed);
    backups->is_apart = copier->contents.is_apart;
    backups->changes_from_ms = copier->contents.changes_from_ms;
    call_note_change(call, &BACKUP_NEWS, "");
    return OK;
}

void report_contents(Host *host)
{
    host_transact(host, "listing the backups", take_contents, NO_CALL_DATA);
}

static const char *trouble_of(const Backups *backups)
{
    if (!backups->queue)
        return NULL;
    const char *troubles[] = {log_queue_state(backups->queue)->trouble.message, backups->copying.message,
                              uploader_trouble(backups->uploader)->message, backups->round_trouble};
    for (size_t i = 0; i < COUNT_OF(troubles); i++)
        if (troubles[i])
            return troubles[i];
    return NULL;
}

static Status announce(Call *call)
{
    call_note_change(call, &BACKUP_NEWS, "");
    return OK;
}

void report_troubles(Host *host)
{
    Backups *backups = backups_of(host);
    const char *trouble = trouble_of(backups);
    if (text_equal(trouble, backups->shown_trouble))
        return;
    free(backups->shown_trouble);
    backups->shown_trouble = trouble ? memory_text(trouble) : NULL;
    host_transact(host, "telling of the backups", announce, NO_CALL_DATA);
}

static int64_t lag_ms(int64_t since_ms)
{
    return since_ms ? MAX(1, monotonic_ms() - since_ms) : 0;
}

static bool is_off_disk(const Backups *backups)
{
    return backups->is_apart || (backups->uploader && uploader_has_caught_up(backups->uploader));
}

static Value age_of(const Call *call, int64_t proven_ms)
{
    return proven_ms ? v_int(register_now_ms(&call->host->clock) - proven_ms) : V_NULL;
}

static Status describe_bucket(Call *call, const Backups *backups)
{
    BackupRecord record;
    BackupKey key;
    TRY(backup_record_load(call->tx, &record));
    bool has_key = !key_from_environment(call->arena, &key).error;
    return call_add(call, "bucket",
                    V_MAP({"lag_ms", v_int(lag_ms(uploader_behind_since_ms(backups->uploader)))},
                          {"proven_ms_ago", age_of(call, backups->bucket_proven_ms)},
                          {"key_unconfirmed", v_bool(has_key && !text_equal(record.saved_key, key.id))}));
}

Status report_list(Call *call)
{
    const Backups *backups = backups_of(call->host);
    BackupSettings settings = backup_settings(call->arena, call->version);
    int64_t kept_ms = clock_utc_ms(&call->host->clock) - backups->changes_from_ms;
    tx_note_read(call->tx, &BACKUP_NEWS, "");
    TRY(call_return(
        call, V_MAP({"backups", backups->listing.count ? backups->listing : V_EMPTY_LIST},
                    {"continuous", v_bool(settings.every_ms)},
                    {"lag_ms", v_int(backups->queue ? lag_ms(log_queue_behind_since_ms(backups->queue)) : 0)},
                    {"kept_ms", backups->changes_from_ms ? v_int(MAX(0, kept_ms)) : V_NULL},
                    {"proven_ms_ago", age_of(call, backups->proven_ms)}, {"off_disk", v_bool(is_off_disk(backups))},
                    {"trouble", v_text(trouble_of(backups))}, {"warning", v_text(backups->round_warning)})));
    return settings.bucket && backups->uploader ? describe_bucket(call, backups) : OK;
}

Status report_metrics(Call *call)
{
    const Backups *backups = backups_of(call->host);
    const Clock *clock = &call->host->clock;
    if (!backups->queue)
        return OK;
    int64_t age_ms = register_now_ms(clock) - (backups->proven_ms ? backups->proven_ms : backups->started_ms);
    int64_t failures = backups->failed_rounds + backups->copying.failures +
                       log_queue_state(backups->queue)->trouble.failures +
                       uploader_trouble(backups->uploader)->failures;
    metric_gauge(call, "backup_lag_seconds", "The age of the oldest write that the backup folder cannot restore.",
                 (double)lag_ms(log_queue_behind_since_ms(backups->queue)) / SECOND_MS);
    metric_gauge(call, "backup_bucket_lag_seconds", "The same for the bucket, or 0 without one.",
                 (double)lag_ms(uploader_behind_since_ms(backups->uploader)) / SECOND_MS);
    metric_gauge(call, "backup_off_disk", "1 if there is a backup in a bucket or on another file system.",
                 is_off_disk(backups));
    metric_gauge(call, "backup_age_seconds", "Of the newest verified full copy, or with none, of this run.",
                 (double)age_ms / SECOND_MS);
    metric_gauge(call, "backup_timestamp_seconds", "When the newest verified full copy was made, or 0.",
                 backups->proven_ms ? (double)(clock_utc_ms(clock) - age_ms) / SECOND_MS : 0);
    metric_counter(call, "backup_failures_total", "Tries at writing, uploading or verifying a backup that failed.",
                   (double)failures);
    return OK;
}
