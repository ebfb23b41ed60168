/* The rows that servers share, as a procedure sees them.
 *
 * A procedure is written once and runs on either back end. It happens whole or not at all, as if nothing else were
 * running. On PostgreSQL it is run several times, at first with rows missing or out of step with each other, and only
 * the last run counts. So it must depend on nothing but its arguments and the rows, and must not fall over such rows.
 * It takes fewest trips when it reads all that it can before it decides anything.
 *
 * Keys are made of names, '/' and '*'. Values are what JSON can hold, and a map may come back in another order. */
#pragma once

#include "base/text.h"
#include "store/tx.h"

typedef struct Range {
    const Table *table;
    const char *prefix;
    const char *after; /* if set, a key that a forward scan starts past */
    int limit;
    bool reverse;
    /* The rows may be as they were when the procedure began, so others' writes to the range do not make it run again.
     * Get any row that is to be relied on. */
    bool is_hint;
} Range;

typedef struct Shared Shared;

typedef struct SharedKind {
    Status (*get)(Shared *shared, const Table *table, const char *key, Value *value);
    Status (*scan)(Shared *shared, Range range, Value *rows);
    Status (*put)(Shared *shared, const Table *table, const char *key, Value value);
} SharedKind;

struct Shared {
    const SharedKind *kind;
    Arena *arena; /* for all that is read */
    void *data;
    /* The exchange's own clock. Servers' clocks differ, so every time in a shared row is by this one. */
    int64_t now_ms;
    /* Changes whenever the rows may have gone back in time. NULL if they can only do so with this server's store. */
    const char *incarnation;
    /* This run has missed a row, and will not count. Once it has read all that it can, it may as well return. */
    bool is_rehearsal;
};

typedef Status (*Procedure)(Shared *shared, Value args, Value *result);

/* The embedded back end, at the transaction's time. */
Shared shared_in_store(Tx *tx);

/* A missing row reads as null, and so does a NULL key. */
Status shared_get(Shared *shared, const Table *table, const char *key, Value *value);
/* A list of `{key, value}`. Scan a range before writing to it. */
Status shared_scan(Shared *shared, Range range, Value *rows);
/* Null deletes. */
Status shared_put(Shared *shared, const Table *table, const char *key, Value value);
