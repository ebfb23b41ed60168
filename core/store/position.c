/* The row that says which batch a store ends with. It commits with that batch, so no crash can part them. */
#include "base/text.h"
#include "store/format.h"
#include "store/internal.h"

static MDB_val position_key(void)
{
    return (MDB_val){strlen(POSITION_KEY), (void *)POSITION_KEY};
}

int position_write(MDB_txn *txn, MDB_dbi rows, Position position)
{
    SCRATCH(arena);
    Value record = record_encode(&arena, &META_TABLE,
                                 V_MAP({"run", v_text(position.run)}, {"batch", v_int(position.batch)},
                                       {"commit", v_int((int64_t)mdb_txn_id(txn))}));
    MDB_val key = position_key();
    return mdb_put(txn, rows, &key, &(MDB_val){record.count, (void *)record.text}, 0);
}

/* A program that knows nothing of this row leaves it as it was, which LMDB's own count of commits shows. */
Position position_read(MDB_txn *txn, MDB_dbi rows)
{
    SCRATCH(arena);
    MDB_val key = position_key(), found;
    Value record;
    Position position = {0};
    if (mdb_get(txn, rows, &key, &found) ||
        record_decode(&arena, &META_TABLE, found.mv_data, found.mv_size, &record).error)
        return position;
    const char *run = value_text(record, "run");
    if (value_int(record, "commit") != (int64_t)mdb_txn_id(txn) || !run || strlen(run) >= RUN_SIZE)
        return position;
    TEXT_STORE(position.run, run);
    position.batch = value_int(record, "batch");
    return position;
}
