/* Tables whose rows are numbered from 1, in the order in which they came. */
#pragma once

#include "store/tx.h"

/* Puts `row` after the last one. */
Status serial_append(Tx *tx, const Table *table, Value row, int64_t *number);
