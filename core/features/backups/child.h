/* `gristmill backup` in a process of its own, since LMDB lets a process open a store only once, and so that nothing
 * which happens to it can hurt the game. */
#pragma once

#include "base/status.h"

#include <sys/types.h>

typedef struct BackupChild {
    pid_t pid; /* 0 if there is none */
    int output;
} BackupChild;

Status backup_child_start(Arena *arena, const char *data, const char *file, BackupChild *child);
/* Blocks until it has ended, and fails with what it printed. If it succeeded but could not check everything, `warning`
 * says what. It stays a zombie until it is reaped, so its id is safe to signal. */
Status backup_child_await(Arena *arena, const BackupChild *child, const char **warning);
void backup_child_reap(const BackupChild *child);
