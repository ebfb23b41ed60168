#include "features/backups/checks.h"

#include "base/files.h"
#include "features/backups/shelf.h"
#include "kernel/subcommand/doctor.h"
#include "kernel/time/time.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

Status backups_check_store_is_there(Call *call)
{
    /* Specs and previews, whose clocks are frozen, always run on a new store. */
    if (!time_is_first_run(call->host) || call->host->clock.frozen)
        return OK;
    Shelf shelf = shelf_of(call->arena, call->version);
    Value files = shelf.is_default ? shelf_list_all(call->arena, shelf) : shelf_list(call->arena, shelf);
    if (!files.count)
        return OK;
    return refusal(
        call->arena, "store_missing",
        "there is no store in %s, but there are backups in %s. If it is on a disk that is not mounted, mount "
        "that. To go on from the latest backup, run: gristmill restore %s. To begin afresh, move those backups "
        "somewhere else",
        call->host->setup->data, shelf.folder, value_text(files.items[0], "file"));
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

static void examine_folder(Doctor *doctor, Shelf shelf)
{
    Arena *arena = doctor->arena;
    struct stat store = {0};
    struct statvfs disk = {0};
    stat(arena_format(arena, "%s/data.mdb", doctor->invocation->setup.data), &store);
    statvfs(shelf.folder, &disk);
    uint64_t free_mib = (uint64_t)disk.f_bavail * disk.f_frsize >> 20, store_mib = (uint64_t)store.st_size >> 20;
    const char *found = arena_format(arena, "%s can be written to, holds %u, and has %" PRIu64 " MiB free",
                                     shelf.folder, shelf_list(arena, shelf).count, free_mib);
    if (free_mib <= store_mib)
        doctor_report(
            doctor, FINDING_PROBLEM, "backups", found,
            arena_format(arena, "The next may take %" PRIu64 " MiB. Make room, or set backup.folder.", store_mib + 1));
    else
        doctor_report(doctor, FINDING_FINE, "backups", found, NULL);
}

void backups_examine(Doctor *doctor)
{
    if (!value_int(version_config(doctor->version, "backup"), "every")) {
        doctor_report(doctor, FINDING_WARNING, "backups", "none are made", "Set backup.every, such as to \"6h\".");
        return;
    }
    Shelf shelf = shelf_of(doctor->arena, doctor->version);
    /* A folder that this made could belong to another user than the server's. */
    bool existed = folder_exists(shelf.folder);
    Status status = try_writing(doctor->arena, shelf.folder);
    if (status.error)
        doctor_report(doctor, FINDING_PROBLEM, "backups", status.error->message,
                      "Set backup.folder to one that the server's user can write to. Under the packaged service, one "
                      "outside /var/lib/gristmill also needs a ReadWritePaths= from `systemctl edit gristmill`.");
    else
        examine_folder(doctor, shelf);
    if (!existed)
        rmdir(shelf.folder);
}
