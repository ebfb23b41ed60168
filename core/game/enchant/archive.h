/* Moves old attempts from the log to the store's archive (store/archive.h), and searches them there.
 *
 * The archive is never rewritten, so it gets nothing that a deletion would have to erase: no name, login or address. */
#pragma once

#include "kernel/host.h"

#define ARCHIVE_TIMER "enchant.archive"

extern const Table ARCHIVED_COUNTS; /* player → how many of their attempts are in the archive */

/* The state of the enchant system. */
typedef struct Archiver {
    Worker *worker;
    Trigger *finished;
} Archiver;

Status archive_old_attempts(Call *call);
void archive_drain(Host *host);
void archive_stop(Host *host);

/* `gristmill enchant archive`. */
Status archive_search(Invocation *invocation);
