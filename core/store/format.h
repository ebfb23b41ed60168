/* What a store's data was written by: the version of each table, and the migrations that have run. */
#pragma once

#include "store/tx.h"

/* Small facts about the store as a whole. */
extern const Table META_TABLE;

/* A change that reaches across rows, such as filling a new index. It runs once, at start-up, in the same
 * transaction that records it. For a change within rows, use Table.upgrade. */
typedef struct Migration {
    const char *name;
    Status (*run)(Tx *tx);
} Migration;

/* Fails with `newer_store` if a later release has written these tables or run other migrations for `owner`.
 * Otherwise, unless the transaction is read-only, runs the new migrations and records the versions.
 * `tables` ends in NULL, `migrations` in one without a name, and either may be NULL. Only append to the latter. */
Status format_adopt(Tx *tx, const char *owner, const Table *const *tables, const Migration *migrations);
