#include "features/backups/copier.h"

#include "features/backups/room.h"

#define WATCH_EVERY_MS SECOND_MS

/* While it is being copied, the store may grow by its own size, or by this if that is more. */
enum { MIN_GROWTH_BYTES = 256 << 20 };

static const char *path_of(Copier *copier, const char *name)
{
    return arena_format(&copier->arena, "%s/%s/%s", copier->settings.shelf.folder, copier->history, name);
}

static int64_t find_changes_from_ms(Copier *copier)
{
    HistoryFiles files;
    if (history_list(&copier->arena, path_of(copier, ""), &files).error)
        return 0;
    const HistoryFile *first = history_newest_copy(files);
    int64_t first_batch = INT64_MAX;
    EACH_FILE(file, files)
    first_batch = file->kind == FILE_SEGMENT ? MIN(first_batch, file->batch) : first_batch;
    EACH_FILE_NEWEST_FIRST(file, files)
    first = file->kind != FILE_SEGMENT && file->batch >= first_batch ? file : first;
    return first ? first->made_ms : 0;
}

static void work(Job *job)
{
    Copier *copier = (Copier *)job;
    Arena *arena = &copier->arena;
    const BackupSettings *settings = &copier->settings;
    Thinning thinning = {.retention = settings->retention, .proven = copier->name, .is_logging = settings->every_ms};
    if (copier->task == TASK_COPY && !copier->status.error)
        copier->status = full_copy_write(arena, &copier->copy);
    if (copier->copy.snapshot)
        store_snapshot_revoke(copier->copy.snapshot);
    if (copier->task == TASK_THIN)
        shelf_thin(arena, settings->shelf, copier->history, thinning, copier->registered);
    if (copier->task == TASK_SET_ASIDE)
        shelf_set_aside(arena, settings->shelf, path_of(copier, copier->name));
    copier->contents =
        (ShelfContents){.copies = shelf_copies(arena, settings->shelf.folder, settings->shelf.server, copier->history),
                        .loose = shelf_loose_files(arena, settings->shelf.folder, NULL),
                        .is_apart = shelf_is_apart(settings->shelf.folder, settings->data),
                        .changes_from_ms = find_changes_from_ms(copier)};
}

static void done(Job *job)
{
    Copier *copier = (Copier *)job;
    store_snapshot_free(copier->copy.snapshot);
    copier->copy.snapshot = NULL;
    trigger_cancel(copier->watch);
    if (status_is(copier->status, "revoked"))
        copier->status = fail(&copier->arena, "too_slow", "%s took a full copy too slowly, so it was given up",
                              copier->settings.shelf.folder);
    copier->finished(copier->data);
}

/* `history` and `name` may be the last job's. */
static void prepare(Copier *copier, CopierTask task, const char *history, const char *name)
{
    ASSERT(!background_is_busy(&copier->background));
    Arena last = copier->arena;
    copier->arena = (Arena){0};
    copier->task = task;
    copier->settings = backup_settings(&copier->arena, copier->host->version);
    copier->history = arena_text(&copier->arena, history);
    copier->name = name ? arena_text(&copier->arena, name) : NULL;
    copier->status = OK;
    arena_free(&last);
}

void copier_look(Copier *copier, const char *history)
{
    prepare(copier, TASK_LOOK, history, NULL);
    background_start(&copier->background);
}

void copier_copy(Copier *copier, const char *history, FileKind kind)
{
    Host *host = copier->host;
    FullCopy *copy = &copier->copy;
    prepare(copier, TASK_COPY, history, NULL);
    *copy = (FullCopy){.folders = copier->settings.folders, .spare_bytes = copier->settings.spare_bytes};
    copier->status = store_snapshot_take(&copier->arena, host->store, &copy->snapshot, &copy->head.position);
    clock_now_ms(&host->clock);
    copy->head.made_ms = clock_utc_ms(&host->clock);
    TEXT_STORE(copy->head.run, store_run(host->store));
    copier->name =
        history_file_name(&copier->arena, kind, copy->head.position.batch, copy->head.made_ms, copy->head.run);
    copy->file = path_of(copier, copier->name);
    copier->store_bytes = (int64_t)store_file_bytes(host->store);
    trigger_set(copier->watch, WATCH_EVERY_MS);
    background_start(&copier->background);
}

void copier_thin(Copier *copier, const char *history, const char *name, Value registered)
{
    prepare(copier, TASK_THIN, history, name);
    copier->registered = value_copy(&copier->arena, registered);
    background_start(&copier->background);
}

void copier_set_aside(Copier *copier, const char *history, const char *name)
{
    prepare(copier, TASK_SET_ASIDE, history, name);
    background_start(&copier->background);
}

void copier_give_up(Copier *copier)
{
    if (copier->copy.snapshot)
        store_snapshot_revoke(copier->copy.snapshot);
}

/* The snapshot makes the store grow, so a folder that is slow or stuck could otherwise fill the store's disk. */
static void watch_growth(void *data)
{
    Copier *copier = data;
    int64_t growth = (int64_t)store_file_bytes(copier->host->store) - copier->store_bytes;
    if (growth > MAX(MIN_GROWTH_BYTES, copier->store_bytes) ||
        (growth > 0 && disk_free_bytes(copier->settings.data) < MIN(copier->settings.spare_bytes, MIN_GROWTH_BYTES)))
        copier_give_up(copier);
    else
        trigger_set(copier->watch, WATCH_EVERY_MS);
}

Copier *copier_new(Host *host, Callback finished, void *data)
{
    Copier *copier = NEW(Copier);
    *copier = (Copier){.background = {.job = {work, done}, .loop = host->loop},
                       .host = host,
                       .finished = finished,
                       .data = data,
                       .watch = trigger_timer(host->loop, watch_growth, copier)};
    return copier;
}

void copier_free(Copier *copier)
{
    copier_give_up(copier);
    trigger_free(copier->watch);
    if (!background_end(&copier->background))
        return;
    arena_free(&copier->arena);
    free(copier);
}
