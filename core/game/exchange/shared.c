#include "game/exchange/shared.h"

static Status store_get(Shared *shared, const Table *table, const char *key, Value *value)
{
    return tx_get(shared->data, table, key, value);
}

static Status store_scan(Shared *shared, Range range, Value *rows)
{
    Scan scan = {range.table, range.prefix, range.reverse, .key = range.after};
    while ((int)rows->count < range.limit && scan_next(shared->data, &scan)) {
        Value row = V_EMPTY_MAP;
        value_add(shared->arena, &row, "key", v_text(scan.key));
        value_add(shared->arena, &row, "value", scan.value);
        value_push(shared->arena, rows, row);
    }
    return scan.status;
}

static Status store_put(Shared *shared, const Table *table, const char *key, Value value)
{
    return value.type == VALUE_NULL ? tx_delete(shared->data, table, key) : tx_put(shared->data, table, key, value);
}

Shared shared_in_store(Tx *tx)
{
    static const SharedKind IN_STORE = {store_get, store_scan, store_put};
    return (Shared){.kind = &IN_STORE, .arena = tx->arena, .data = tx, .now_ms = tx->now_ms};
}

Status shared_get(Shared *shared, const Table *table, const char *key, Value *value)
{
    *value = V_NULL;
    return key ? shared->kind->get(shared, table, key, value) : OK;
}

Status shared_scan(Shared *shared, Range range, Value *rows)
{
    *rows = V_EMPTY_LIST;
    return shared->kind->scan(shared, range, rows);
}

Status shared_put(Shared *shared, const Table *table, const char *key, Value value)
{
    return shared->kind->put(shared, table, key, value);
}
