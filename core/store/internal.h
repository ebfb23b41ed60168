/* What store.c and tx.c share. */
#pragma once

#include "base/worker.h"
#include "store/batch.h"
#include "store/store.h"

#include <lmdb.h>

struct Store {
    Job commit; /* of `flying` */
    int commit_result;
    Worker *worker; /* NULL for STORE_READ */
    Arena arena;
    Status failure;
    const char *folder;
    int lock_fd;

    MDB_env *env; /* NULL for one in memory, where `open` holds every row */
    MDB_dbi rows;
    MDB_txn *snapshot; /* of the last batch collected */
    MDB_cursor *cursor;

    Batch open, flying;
    bool open_has_writes, in_flight, in_transaction;
    uint64_t durable_batch;

    int64_t operations_to_fault;
    void (*changed)(void *data, const char *key);
    void *changed_data;
};

/* A new file is only safe from a power cut once its folder is synced too. Gives 0 or an errno. */
int sync_folder(const char *folder);
