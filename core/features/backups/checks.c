#include "features/backups/checks.h"

#include "base/files.h"
#include "features/backups/register.h"
#include "features/backups/remote.h"
#include "features/backups/room.h"
#include "features/backups/settings.h"
#include "kernel/subcommand/console.h"
#include "kernel/subcommand/doctor.h"
#include "kernel/time/time.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LAG_MS MINUTE_MS

Status backups_check_store_is_there(Call *call)
{
    if (!time_is_first_run(call->host))
        return OK;
    Shelf shelf = shelf_of(call->arena, call->version);
    const char *server = shelf.is_default ? NULL : shelf.server;
    if (!shelf_copies(call->arena, shelf.folder, server, NULL).count &&
        !shelf_loose_files(call->arena, shelf.folder, server).count)
        return OK;
    return refusal(
        call->arena, "store_missing",
        "there is no store in %s, but there are backups in %s. If it is on a disk that is not mounted, mount "
        "that. To go on from the last write, run: gristmill restore %s. To begin afresh, move those backups "
        "somewhere else",
        call->host->setup->data, shelf.folder, shelf.folder);
}

static Status try_writing(Arena *arena, const char *folder)
{
    TRY(folder_create(arena, folder, 0700));
    const char *file = arena_format(arena, "%s/.doctor-%s", folder, id_new(arena));
    if (!file_replace(arena, file, v_text("A test of this folder.\n")))
        return fail(arena, "io", "cannot write in %s: %s", folder, strerror(errno));
    unlink(file);
    return OK;
}

static void examine_room(Doctor *doctor, const BackupSettings *settings)
{
    Arena *arena = doctor->arena;
    const Shelf *shelf = &settings->shelf;
    struct stat store = {0};
    stat(arena_format(arena, "%s/data.mdb", settings->data), &store);
    int64_t free_mib = disk_free_bytes(shelf->folder) >> 20, needed_mib = (store.st_size + settings->spare_bytes) >> 20;
    const char *found =
        arena_format(arena, "%s can be written to, holds %u full copies, and has %" PRId64 " MiB free", shelf->folder,
                     shelf_copies(arena, shelf->folder, shelf->server, NULL).count, free_mib);
    if (free_mib <= needed_mib)
        doctor_report(doctor, FINDING_PROBLEM, "backups", found,
                      arena_format(arena, "Proving the next may take %" PRId64 " MiB. Make room, or set backup.folder.",
                                   needed_mib + 1));
    else
        doctor_report(doctor, FINDING_FINE, "backups", found, NULL);
}

static void examine_folder(Doctor *doctor, const BackupSettings *settings)
{
    const char *folder = settings->shelf.folder;
    /* A folder that this made could belong to another user than the server's. */
    bool existed = folder_exists(folder);
    Status status = try_writing(doctor->arena, folder);
    if (status.error)
        doctor_report(doctor, FINDING_PROBLEM, "backups", status.error->message,
                      "Set backup.folder to one that the server's user can write to. Under the packaged service, one "
                      "outside /var/lib/gristmill also needs a ReadWritePaths= from `systemctl edit gristmill`.");
    else
        examine_room(doctor, settings);
    if (!status.error && !settings->bucket &&
        !shelf_is_apart(folder, folder_exists(settings->data) ? settings->data : "."))
        doctor_report(doctor, FINDING_WARNING, "backups", "there is no copy on another disk",
                      "Set backup.bucket, or a backup.folder on another disk.");
    if (!existed)
        rmdir(folder);
}

static Status try_bucket(Arena *arena, Bucket *bucket)
{
    const char *name = arena_format(arena, "doctor-%s", id_new(arena));
    Value read, names;
    TRY(bucket_put(arena, bucket, name, v_text(name)));
    Status status = bucket_get(arena, bucket, name, &read);
    if (!status.error)
        status = bucket_list(arena, bucket, "", &names);
    if (!status.error && (!text_equal(read.text, name) || !value_lists(names, name)))
        status = fail(arena, "bucket", "the bucket does not give back what is written to it");
    Status deleted = bucket_delete(arena, bucket, name);
    return status.error ? status : deleted;
}

static void examine_bucket(Doctor *doctor, const char *url)
{
    Remote remote;
    BackupRecord record = {0};
    Status opened = remote_open(doctor->arena, url, doctor->timeout_ms, NULL, &remote);
    Status status = opened.error ? opened : try_bucket(doctor->arena, remote.bucket);
    if (status.error)
        doctor_report(doctor, FINDING_PROBLEM, "bucket", status.error->message,
                      opened.error ? "Set it in the server's environment: with the package, /etc/gristmill/environment."
                                   : "Check backup.bucket, and that its keys may put, get, list and delete there.");
    else
        doctor_report(doctor, FINDING_FINE, "bucket",
                      arena_format(doctor->arena, "%s can be written, read, listed and thinned", url), NULL);
    if (!opened.error && doctor->store && !backup_record_load(doctor->store, &record).error &&
        !text_equal(record.saved_key, remote.key.id))
        doctor_report(doctor, FINDING_PROBLEM, "bucket", "nobody has shown that its key is saved off this machine",
                      "Without the key nothing can be restored from it. Save " KEY_VARIABLE
                      " elsewhere, and paste it from there into the console's Backups page, or backup.confirm_key.");
    remote_close(&remote);
}

static void examine_running(Doctor *doctor, const char *data)
{
    Value state;
    if (console_ask(doctor->arena, data, "backup.list", V_EMPTY_MAP, &state).error)
        return;
    int64_t lag_ms = MAX(value_int(state, "lag_ms"), value_int(value_get(state, "bucket"), "lag_ms"));
    if (value_text(state, "trouble"))
        doctor_report(doctor, FINDING_PROBLEM, "backups",
                      arena_format(doctor->arena, "the running server says: %s", value_text(state, "trouble")), NULL);
    else if (lag_ms > MAX_LAG_MS)
        doctor_report(doctor, FINDING_WARNING, "backups",
                      arena_format(doctor->arena, "they are %s behind", duration_round(doctor->arena, lag_ms)), NULL);
}

void backups_examine(Doctor *doctor)
{
    BackupSettings settings = backup_settings(doctor->arena, doctor->version);
    if (!settings.every_ms) {
        doctor_report(doctor, FINDING_WARNING, "backups", "none are made", "Set backup.every, such as to \"6h\".");
        return;
    }
    examine_folder(doctor, &settings);
    if (settings.bucket)
        examine_bucket(doctor, settings.bucket);
    examine_running(doctor, settings.data);
}
