/* A transaction: all of its writes happen, or none. It reads its own writes and all earlier ones, durable or
 * not. There is one at a time, so none ever waits or conflicts.
 *
 * Keys are text, with '/' between their parts, and sort bytewise. Values that come out live in the arena. */
#pragma once

#include "base/rng.h"
#include "store/record.h"
#include "store/store.h"

enum { TX_MAX_KEY_BYTES = 511, TX_MAX_RECORD_DEPTH = 30 };

typedef struct Step Step;

typedef struct Tx {
    Store *store;
    Arena *arena;
    bool read_only;
    int64_t now_ms; /* what the ledger's streams have run until; with 0, only what is stored counts */
    IdSeries *ids;  /* if set, where new ids come from */
    /* If set, hears the whole key of each row read, and for a scan the prefix up to its last '/'. */
    void (*observe)(void *data, const char *key);
    void *observe_data;
    size_t written_bytes;
    Step *newest;
} Tx;

Tx tx_begin(Store *store, Arena *arena);
/* Puts the writes into the open batch for good, then runs the tx_on_commit hooks, oldest first. */
void tx_commit(Tx *tx);
void tx_abort(Tx *tx);

typedef const Step *Savepoint;
Savepoint tx_savepoint(const Tx *tx);
void tx_rollback_to(Tx *tx, Savepoint savepoint);

/* These tie things outside the store to the transaction. A hook cannot fail or begin a transaction, and one
 * made after a savepoint goes when that is rolled back to. */
void tx_on_commit(Tx *tx, void (*hook)(void *data), void *data);
void tx_on_rollback(Tx *tx, void (*hook)(void *data), void *data);

/* A missing row reads as null. */
Status tx_get(Tx *tx, const Table *table, const char *key, Value *out);
Status tx_put(Tx *tx, const Table *table, const char *key, Value value);
Status tx_delete(Tx *tx, const Table *table, const char *key);

/* For a row whose newest value is kept in memory, such as a room's. tx_touch counts as a write, and promises
 * that the row will be put before the batch is submitted. tx_note_read counts as a read. */
Status tx_touch(Tx *tx, const Table *table, const char *key);
void tx_note_read(Tx *tx, const Table *table, const char *key);

/*     Scan scan = {&TABLE, "prefix/"};
 *     while (scan_next(tx, &scan))
 *         use(scan.key, scan.value);
 *     TRY(scan.status);
 *
 * Writing during a scan is safe. */
typedef struct Scan {
    const Table *table;
    const char *prefix; /* NULL for the whole table */
    bool reverse;
    /* If set, holds each row in place of the transaction's arena, and is emptied before the next. */
    Arena *scratch;
    const char *key; /* of the current row, prefix included; set it first to start after that key */
    Value value;
    Status status;
} Scan;

bool scan_next(Tx *tx, Scan *scan);
/* How many rows such a scan would give, without reading them. */
Status tx_count(Tx *tx, const Table *table, const char *prefix, int64_t *count);

/* A part of a key that sorts as the number does. `number` is not negative. */
const char *key_number(Arena *arena, int64_t number);
#define KEY(tx, ...) arena_format((tx)->arena, __VA_ARGS__)
