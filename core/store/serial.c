#include "store/serial.h"

Status serial_next(Tx *tx, const Table *table, int64_t *number)
{
    Scan newest = {table, .reverse = true};
    *number = scan_next(tx, &newest) ? strtoll(newest.key, NULL, 10) + 1 : 1;
    return newest.status;
}

Status serial_append(Tx *tx, const Table *table, Value row, int64_t *number)
{
    TRY(serial_next(tx, table, number));
    return tx_put(tx, table, key_number(tx->arena, *number), row);
}
