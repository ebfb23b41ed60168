/* The register of the scheduled backups that this store has made. It alone says which files may be pruned and which is
 * the newest, since a file's name says only what some clock read, for some store. A restored store's register ends with
 * the backup that it came from, so it leaves the later ones alone. */
#pragma once

#include "kernel/host.h"

extern const Table BACKUP_REGISTER;

/* The time that the register counts in: the game's, less what `clock.advance` has added. It never goes back. */
int64_t register_now_ms(const Clock *clock);
/* `{name, at_ms}`, newest first. */
Status register_read(Tx *tx, Value *made);
Status register_add(Tx *tx, const char *name, int64_t at_ms);
/* Drops whatever is not among `files`, which is from shelf_list_all. */
Status register_drop_missing(Tx *tx, Value files);
/* Once for each store. One that ran before it had a register takes those of `files` that are dated in its past. */
Status register_begin(Call *call, Value files);
