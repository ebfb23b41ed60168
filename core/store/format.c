#include "store/format.h"

#include "base/schema.h"

const Table META_TABLE = {"meta", 1};

/* Gives the number that was stored under `key`, and raises it to `ours`. */
static Status raise_to(Tx *tx, const char *key, int64_t ours, int64_t *stored)
{
    Value value;
    TRY(tx_get(tx, &META_TABLE, key, &value));
    *stored = value_as_int(value);
    if (*stored > ours)
        return fail(tx->arena, "newer_store",
                    "this store was written by a newer Gristmill (%s is at %d, and this one knows %d); it is "
                    "untouched, so run the newer one",
                    key, (int)*stored, (int)ours);
    return *stored == ours || tx->read_only ? OK : tx_put(tx, &META_TABLE, key, v_int(ours));
}

Status format_adopt(Tx *tx, const char *owner, const Table *const *tables, const Migration *migrations)
{
    int64_t stored, count = 0;
    for (const Table *const *table = tables; table && *table; table++)
        TRY(raise_to(tx, KEY(tx, "table/%s", (*table)->name), (*table)->version, &stored));
    EACH_NAMED (Migration, migration, migrations)
        count++;
    TRY(raise_to(tx, KEY(tx, "migrations/%s", owner), count, &stored));
    if (stored < count && tx->read_only)
        return fail(tx->arena, "older_store", "this store needs migrating; start the server on it once");
    for (int64_t i = stored; i < count; i++)
        TRY(migrations[i].run(tx));
    return OK;
}
