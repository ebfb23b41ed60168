/* The continuous backup. docs/backups.md says what it promises.
 *
 *     store → log_queue.h → the history's folder (history.h) → uploader.h → the bucket (remote.h)
 *
 * round.h makes and proves full copies, on a schedule that follows real time as the game's clock knows it, so setting
 * the system clock cannot stop it. restore.h reads it all back. */
#pragma once

#include "kernel/host.h"

extern const System BACKUPS_SYSTEM;

/* One of the site's files (site_files.h) has changed, other than by a reload. The backup gets it before any later
 * batch. */
void backups_note_files(Host *host);
