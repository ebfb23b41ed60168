/* Which account has a name, and which have names that look like it. */
#pragma once

#include "kernel/host.h"

extern const Table NAMES_TABLE, LOOKALIKES_TABLE;

Status name_index_add(Tx *tx, const char *name, const char *id);
Status name_index_remove(Tx *tx, const char *name, const char *id);
/* Who has that name, in any case. NULL if nobody does. */
Status name_index_find(Tx *tx, const char *name, const char **id);
/* The ids of those whose names could be taken for it, its own holder among them. */
Status name_index_lookalikes(Tx *tx, const char *name, Value *ids);
/* The ids of up to `most` whose names start with `start`, in any case. A space at its end counts. */
Status name_index_starting(Tx *tx, const char *start, uint32_t most, Value *ids);
/* Fills the look-alikes from `accounts`, unless that has been done by the same rules. */
Status name_index_refresh(Tx *tx, const Table *accounts);
