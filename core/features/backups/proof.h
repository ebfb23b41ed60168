/* `gristmill verify` in a process of its own, so that nothing which happens to it can hurt the game. It restores a
 * backup into a file that has no name, and audits that. */
#pragma once

#include "features/backups/settings.h"
#include "net/loop.h"

typedef struct Proof Proof;

/* `status` is `unsound` if the backup was read and found wanting, and anything else if it could not be tried. `warning`
 * is what could not be checked, or NULL. Both last for the call, after which the Proof is gone. */
typedef void (*ProofDone)(void *data, Status status, const char *warning);

Status proof_start(Arena *arena, Loop *loop, const BackupSettings *settings, const char *backup, ProofDone done,
                   void *data, Proof **proof);
/* Ends it without calling `done`. */
void proof_cancel(Proof *proof);
