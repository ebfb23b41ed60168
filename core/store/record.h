/* How a row is written: MessagePack of [version, value]. */
#pragma once

#include "base/status.h"

/* A kind of row. Declare each as a constant, and list it in its system. */
typedef struct Table {
    const char *name; /* the first part of its rows' keys: no slash */
    int version;
    /* Turns a record of version `from` into one of `from + 1`, as it is read. Needed once version > 1. */
    Status (*upgrade)(Arena *arena, int from, Value *record);
} Table;

/* Returns bytes. `value` holds no function. */
Value record_encode(Arena *arena, const Table *table, Value value);
/* Upgrades as needed. The result is a copy, in `arena`. */
Status record_decode(Arena *arena, const Table *table, const void *bytes, size_t size, Value *out);
