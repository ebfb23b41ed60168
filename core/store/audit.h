/* Proves invariants from the stored data alone. */
#pragma once

#include "store/tx.h"

enum { AUDIT_MAX_PROBLEMS = 1000 };

typedef struct Audit {
    Tx *tx;
    Arena *report;
    Value problems; /* a list of text */
    /* Those found while `is_outside` is set: they are with something beyond the store, so its backups are still good.
     */
    Value outside_problems;
    bool is_outside;
    Value books;  /* asset → {held, minted, burned, faucets, sinks}, in decimal text */
    Value tables; /* the names of those that have been read */
    int64_t rows; /* in those tables */
} Audit;

Audit audit_begin(Tx *tx, Arena *report);
void audit_problem(Audit *audit, const char *format, ...) PRINTF_LIKE(2);

/* Calls `check` for each row, in memory that does not grow with the table. A row that cannot be read, or that
 * `check` fails, is a problem. Anything in the transaction's arena is gone after each row. */
typedef Status (*RowCheck)(Audit *audit, const char *key, Value row, void *data);
void audit_table(Audit *audit, const Table *table, RowCheck check, void *data);
/* Proves that each row can be read, unless audit_table has been through them already. */
void audit_readable(Audit *audit, const Table *table);

/* Each asset's books balance, and each unique item is in exactly one place. */
void audit_ledger(Audit *audit);
