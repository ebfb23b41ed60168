/* One durable moment of a store, for another thread to read from end to end.
 *
 * While it is held, LMDB reuses no page that was in use then, so the store's file grows with every write. */
#pragma once

#include "base/text.h"
#include "store/store.h"

typedef struct StoreSnapshot StoreSnapshot;

Status store_snapshot_take(Arena *arena, Store *store, StoreSnapshot **snapshot, Position *position);
/* From any thread: appends the next frame's worth of rows (segment.h), or none after the last. */
Status store_snapshot_read(Arena *arena, StoreSnapshot *snapshot, Buffer *rows);
/* Lets go of the store, even if the reader is stuck elsewhere. Later reads fail with `revoked`. */
void store_snapshot_revoke(StoreSnapshot *snapshot);
/* Once nobody reads it. Unless it has been revoked, before the store is closed. */
void store_snapshot_free(StoreSnapshot *snapshot);
