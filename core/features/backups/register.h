/* What a store remembers of its own backups. */
#pragma once

#include "kernel/host.h"

typedef struct BackupRecord {
    const char *history; /* that it writes, or NULL */
    /* In the register's time: when it was last restored and audited, from the folder and from the bucket, or 0. */
    int64_t proven_ms, bucket_proven_ms;
    const char *saved_key; /* the id of the key that an admin has shown to have saved */
} BackupRecord;

Status backup_record_load(Tx *tx, BackupRecord *record);
Status backup_record_save(Tx *tx, const BackupRecord *record);

/* The time that the schedule counts in: the game's, less what `clock.advance` has added. It never goes back. */
int64_t register_now_ms(const Clock *clock);

/* The register lists the loose files that this store made under the first release. It alone says which of those may be
 * deleted, since a file's name says only what some clock read, for some store. */
extern const Table BACKUP_REGISTER;

/* `{name, at_ms}`, newest first. */
Status register_read(Tx *tx, Value *made);
/* Drops whatever is not among `files`, which is from shelf_loose_files. */
Status register_drop_missing(Tx *tx, Value files);
/* Once for each store. One that ran before it had a register takes those of `files` that are dated in its past. */
Status register_begin(Call *call, Value files);
