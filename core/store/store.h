/* LMDB with group commit.
 *
 * Transactions (tx.h) write into the open batch, in memory. store_submit hands that batch to the storage
 * thread, which commits it with one sync while the next batch fills. Reads see both batches over the disk.
 * Batches are numbered, so that output can wait for the one that it depends on.
 *
 * Every function is for the thread that opened the store. */
#pragma once

#include "base/status.h"

typedef struct Store Store;

typedef enum StoreMode {
    STORE_WRITE,  /* makes the folder; refuses with `store_in_use` while another process writes there */
    STORE_READ,   /* one unchanging snapshot, beside a running server or not */
    STORE_BACKUP, /* the same, of a file that has passed backup_check */
} StoreMode;

Status store_open(Arena *arena, const char *folder, StoreMode mode, Store **out);
/* For simulations: a store with no disk, which starts with the rows of `like`, another such, or else empty. Never
 * submit it. */
Store *store_in_memory(const Store *like);
/* Waits for the batch in flight, and drops the open one. */
void store_close(Store *store);

/* Whether store_submit would start a commit: there are writes, and no batch is in flight. */
bool store_can_submit(const Store *store);
void store_submit(Store *store);
/* Readable when a commit has ended. Then call store_collect. */
int store_fd(const Store *store);
/* After a failure nothing becomes durable any more, and the process must stop. */
Status store_collect(Store *store);
/* As store_collect, but blocks until the batch in flight, if any, has ended. */
Status store_wait(Store *store);

/* The batch that holds the newest write. What was read or written so far may leave the process once
 * store_durable_batch has reached it. */
uint64_t store_newest_batch(const Store *store);
uint64_t store_durable_batch(const Store *store);
size_t store_pending_bytes(const Store *store);
size_t store_file_bytes(const Store *store);

/* Calls `changed` with the whole key of each row that a transaction commits. */
void store_watch(Store *store, void (*changed)(void *data, const char *key), void *data);

/* For tests: makes the `count`th read or write from now fail, or with 0 none. Returns what was left of the
 * last count. */
int64_t store_plan_fault(Store *store, int64_t count);
