#include "features/backups/restore.h"

#include "base/files.h"
#include "features/backups/deletions.h"
#include "features/backups/replay.h"
#include "features/backups/shelf.h"
#include "store/sealed.h"

#include <errno.h>
#include <libgen.h>
#include <unistd.h>

typedef struct Restoring {
    Restore *restore;
    Source source;
    const char *history;
    HistoryFiles files;
    Rebuild *rebuild;
} Restoring;

static Status take_rows(Arena *arena, Replay *replay, Bytes rows, bool of_copy)
{
    return (of_copy ? rebuild_append : rebuild_apply)(arena, replay->data, rows);
}

/* Drops whatever an earlier attempt has made. */
static Status begin_afresh(Arena *arena, Restoring *restoring)
{
    const Restore *restore = restoring->restore;
    const char *folders[] = {restore->into.config, restore->into.scripts, restore->into.archive};
    for (size_t i = 0; restoring->rebuild && i < COUNT_OF(folders); i++)
        if (folders[i])
            folder_remove(folders[i]);
    rebuild_free(restoring->rebuild);
    restoring->rebuild = NULL;
    if (ftruncate(restore->fd, 0) != 0)
        return fail(arena, "io", "cannot write the restored store: %s", strerror(errno));
    return rebuild_begin(arena, restore->fd, restore->spare_bytes, &restoring->rebuild);
}

static Status read_copy(Arena *arena, Restoring *restoring, const char *history, const char *name, Replay *replay)
{
    TRY(begin_afresh(arena, restoring));
    *replay = (Replay){.source = &restoring->source,
                       .history = history,
                       .until_ms = restoring->restore->until_ms,
                       .take_rows = take_rows,
                       .into = restoring->restore->into,
                       .data = restoring->rebuild};
    return replay_copy(arena, replay, name);
}

static Status from_file(Arena *arena, Restoring *restoring, const char *file)
{
    Replay replay;
    restoring->restore->from = file;
    if (!segment_has_magic(file)) {
        TRY(begin_afresh(arena, restoring));
        return sealed_backup_read(arena, file, restoring->rebuild);
    }
    Status status = read_copy(arena, restoring, NULL, file, &replay);
    if (is_damage(status))
        return fail(arena, "bad_backup", "%s %s", file, status.error->message);
    TRY(status);
    restoring->restore->at_ms = replay.at_ms;
    return OK;
}

/* A damaged copy costs only time, if an earlier one and the segments since are good. */
static Status from_history(Arena *arena, Restoring *restoring)
{
    Restore *restore = restoring->restore;
    restore->from = arena_format(arena, "%s/%s", restoring->source.place, restoring->history);
    EACH_FILE_NEWEST_FIRST(copy, restoring->files)
    {
        Replay replay;
        if (copy->kind == FILE_SEGMENT || copy->made_ms > restore->until_ms)
            continue;
        Status status = read_copy(arena, restoring, restoring->history, copy->name, &replay);
        if (is_damage(status)) {
            value_push(arena, &restore->faults,
                       v_text(arena_format(arena, "%s %s", copy->name, status.error->message)));
            continue;
        }
        TRY(status);
        TRY(replay_segments(arena, &replay, restoring->files));
        if (replay.broken || replay.torn)
            value_push(arena, replay.broken ? &restore->faults : &restore->notes,
                       v_text(replay.broken ? replay.broken : replay.torn));
        restore->at_ms = replay.at_ms;
        restore->batches = replay.batches;
        return OK;
    }
    return fail(arena, "bad_backup", "%s has no good full copy: %s", restore->from,
                restore->faults.count ? restore->faults.items[0].text : "none was finished");
}

typedef struct Candidate {
    const char *name;
    HistoryName parts;
    int64_t first_ms, last_ms; /* of its oldest full copy, and of its newest file */
} Candidate;

/* Those that have a full copy. */
static Status find_candidates(Arena *arena, Restoring *restoring, Candidate **candidates, size_t *count)
{
    Value names = V_LIST(v_text(restoring->history));
    Status unreadable = OK;
    if (!restoring->history)
        TRY(source_histories(arena, &restoring->source, &names));
    *candidates = ARENA_ARRAY(arena, Candidate, names.count + 1);
    *count = 0;
    EACH_ITEM (name, names) {
        Candidate found = {.name = name->text, .first_ms = INT64_MAX};
        Status status = source_files(arena, &restoring->source, name->text, &restoring->files);
        if (status_is(status, "other_key")) {
            unreadable = status;
            value_push(arena, &restoring->restore->notes, v_text(status.error->message));
            continue;
        }
        TRY(status);
        EACH_FILE(file, restoring->files)
        {
            found.first_ms = file->kind == FILE_SEGMENT ? found.first_ms : MIN(found.first_ms, file->made_ms);
            found.last_ms = MAX(found.last_ms, file->made_ms);
        }
        if (found.first_ms != INT64_MAX && history_name_read(arena, name->text, &found.parts))
            (*candidates)[(*count)++] = found;
    }
    return *count ? OK : unreadable;
}

static Status ask_which(Arena *arena, const Restoring *restoring, const Candidate *candidates, size_t count)
{
    Buffer list = {arena};
    for (const Candidate *each = candidates; each < candidates + count; each++)
        buffer_format(&list, "\n  %s/%s  from %s to about %s", restoring->source.place, each->name,
                      moment_format(arena, each->first_ms), moment_format(arena, each->last_ms));
    return refusal(arena, "which_history", "%s has the backups of more than one server. Name one of these:%s",
                   restoring->source.place, buffer_text(&list));
}

/* A store that has been restored leaves one history after another, and the right one is the last to have begun. With
 * those of other stores, or with two that were written side by side, only the admin knows. */
static Status choose_history(Arena *arena, Restoring *restoring, int64_t *earliest_ms)
{
    Candidate *all, *chosen = NULL;
    size_t count;
    TRY(find_candidates(arena, restoring, &all, &count));
    for (Candidate *each = all; each < all + count; each++) {
        *earliest_ms = MIN(*earliest_ms, each->first_ms);
        if (each->first_ms <= restoring->restore->until_ms &&
            (!chosen || each->parts.began_ms > chosen->parts.began_ms))
            chosen = each;
    }
    for (const Candidate *each = all; chosen && each < all + count; each++)
        if (!text_equal(each->parts.store, chosen->parts.store) ||
            (each->parts.began_ms < chosen->parts.began_ms && each->last_ms > chosen->first_ms))
            return ask_which(arena, restoring, all, count);
    restoring->history = chosen ? chosen->name : NULL;
    return chosen ? source_files(arena, &restoring->source, chosen->name, &restoring->files) : OK;
}

/* Those that the first release made lie loose on the shelf. */
static Status from_loose_file(Arena *arena, Restoring *restoring, int64_t earliest_ms)
{
    const char *place = restoring->restore->place;
    Value files = source_is_bucket(place) ? V_EMPTY_LIST : shelf_loose_files(arena, place, NULL);
    EACH_ITEM (file, files) {
        if (!text_equal(value_text(*file, "server"), value_text(files.items[0], "server")))
            return refusal(arena, "which_history", "%s has the backups of more than one server; name a file", place);
        earliest_ms = MIN(earliest_ms, value_int(*file, "made_ms"));
    }
    EACH_ITEM (file, files)
        if (value_int(*file, "made_ms") <= restoring->restore->until_ms)
            return from_file(arena, restoring, value_text(*file, "file"));
    if (earliest_ms == INT64_MAX)
        return refusal(arena, "no_backup", "there is no backup in %s", place);
    return refusal(arena, "too_early", "the earliest moment that %s keeps is %s", place,
                   moment_format(arena, earliest_ms));
}

/* Opens the shelf or bucket that `path` is, or that it is a history of. */
static Status open_place(Arena *arena, Restoring *restoring, const char *path)
{
    char *place = arena_text(arena, path);
    for (size_t size = strlen(place); size > 1 && place[size - 1] == '/';)
        place[--size] = '\0';
    char *slash = strrchr(place, '/');
    const char *last = slash ? slash + 1 : place;
    if (!history_name_read(arena, last, &(HistoryName){0}))
        return source_open(arena, place, &restoring->source);
    restoring->history = last;
    if (slash)
        *slash = '\0';
    return source_open(arena, slash ? place : ".", &restoring->source);
}

static Status rebuild_store(Arena *arena, Restoring *restoring)
{
    const Restore *restore = restoring->restore;
    int64_t earliest_ms = INT64_MAX;
    if (source_is_bucket(restore->place) || folder_exists(restore->place)) {
        TRY(open_place(arena, restoring, restore->place));
        TRY(choose_history(arena, restoring, &earliest_ms));
        return restoring->history ? from_history(arena, restoring) : from_loose_file(arena, restoring, earliest_ms);
    }
    if (restore->until_ms != INT64_MAX)
        return refusal(arena, "usage", "--at needs a folder or a bucket, since a file holds only one moment");
    TRY(open_place(arena, restoring, dirname(arena_text(arena, restore->place))));
    if (restoring->history)
        TRY(source_files(arena, &restoring->source, restoring->history, &restoring->files));
    return from_file(arena, restoring, restore->place);
}

static Status finish(Arena *arena, Restoring *restoring)
{
    Restore *restore = restoring->restore;
    site_files_tidy(arena, restore->into);
    if (!restore->is_trial) {
        if (restoring->history)
            TRY(deletions_carry_back(arena, &restoring->source, restoring->history, restoring->files,
                                     restoring->rebuild, &restore->notes));
        TRY(rebuild_put(arena, restoring->rebuild, &META_TABLE, META_RESTORED, v_bool(true)));
    }
    return rebuild_finish(arena, restoring->rebuild);
}

Status restore_run(Arena *arena, Restore *restore)
{
    Restoring restoring = {.restore = restore, .source.fd = -1};
    restore->faults = restore->notes = V_EMPTY_LIST;
    Status status = rebuild_store(arena, &restoring);
    if (!status.error)
        status = finish(arena, &restoring);
    rebuild_free(restoring.rebuild);
    source_close(&restoring.source);
    return status;
}
