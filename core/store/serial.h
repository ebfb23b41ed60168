/* Tables whose rows are numbered from 1, in the order in which they came. */
#pragma once

#include "store/tx.h"

/* One more than the number that the last key starts with. */
Status serial_next(Tx *tx, const Table *table, int64_t *number);
/* Puts `row` after the last one. */
Status serial_append(Tx *tx, const Table *table, Value row, int64_t *number);
