/* Going back in time must not bring back an account that its player has deleted. A restore reads from the end of the
 * history who has, and the restored server deletes them again. */
#pragma once

#include "features/backups/source.h"
#include "kernel/host.h"
#include "store/rebuild.h"

#define DELETIONS_TIMER "backup.delete_again"

/* Leaves the list in the store that is being rebuilt. Accounts that an admin deleted stay, since that may be the very
 * mistake to undo, and are named in `notes`. */
Status deletions_carry_back(Arena *arena, Source *source, const char *history, HistoryFiles files, Rebuild *rebuild,
                            Value *notes);

/* At start-up: sets a timer for each on that list. */
Status deletions_resume(Call *call);
Status deletions_delete_again(Call *call);
