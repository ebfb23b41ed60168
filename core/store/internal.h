/* What the files of the store share. */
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

    Position position, flying_position;
    /* Both are worked out as `flying` is written. */
    const Write **flying_sorted;
    size_t flying_row_bytes; /* of its keys and values */
    void (*follower)(void *data);
    void *follower_data;

    int64_t operations_to_fault;
    void (*changed)(void *data, const char *key);
    void *changed_data;
};

#define POSITION_KEY "meta/position"

int position_write(MDB_txn *txn, MDB_dbi rows, Position position);
Position position_read(MDB_txn *txn, MDB_dbi rows);
size_t choose_map_bytes(void);
