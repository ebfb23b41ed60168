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
    STORE_WRITE, /* makes the folder; refuses with `store_in_use` while another process writes there */
    STORE_READ,  /* one unchanging snapshot, beside a running server or not */
    STORE_FILE,  /* the same, of one file that nothing is writing */
} StoreMode;

enum { RUN_SIZE = 17 };

/* Names one state of one store: batches are numbered through the store's life, and each time that it is opened for
 * writing is a run, with a random id. So two copies of a store never reach the same position. It is zeroed for a store
 * that is new or restored, or that another program has written to. */
typedef struct Position {
    char run[RUN_SIZE];
    int64_t batch;
} Position;

Status store_open(Arena *arena, const char *folder, StoreMode mode, Store **out);
/* For simulations: a store with no disk, which starts with the rows of `like`, another such, or else empty. Never
 * submit it. */
Store *store_in_memory(const Store *like);
/* Waits for the batch in flight, and drops the open one. */
void store_close(Store *store);

/* Takes the lock that STORE_WRITE does, which lasts until `*fd` is closed. It makes the folder. */
Status store_lock(Arena *arena, const char *folder, int *fd);
/* False only if there is no store in the folder, or one without a row. */
bool store_has_rows(const char *folder);
/* A new file is only safe from a power cut once its folder is synced too. Gives 0 or an errno. */
int sync_folder(const char *folder);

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

/* Of the newest durable batch. */
Position store_position(const Store *store);
const char *store_run(const Store *store);
/* Calls `durable` as each batch becomes so, from within store_collect or store_wait. It may read the batch (segment.h),
 * but not begin a transaction. */
void store_follow(Store *store, void (*durable)(void *data), void *data);

/* For tests: makes the `count`th read or write from now fail, or with 0 none. Returns what was left of the
 * last count. */
int64_t store_plan_fault(Store *store, int64_t count);
