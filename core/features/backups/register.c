#include "features/backups/register.h"

#include "kernel/time/time.h"

#define META_BEGUN "backup_register"
#define META_RECORD "backup"

const Table BACKUP_REGISTER = {"backup_made", 1}; /* at_ms/name → true */

Status backup_record_load(Tx *tx, BackupRecord *record)
{
    Value row;
    TRY(tx_get(tx, &META_TABLE, META_RECORD, &row));
    *record = (BackupRecord){.history = value_text(row, "history"),
                             .proven_ms = value_int(row, "proven_ms"),
                             .bucket_proven_ms = value_int(row, "bucket_proven_ms"),
                             .saved_key = value_text(row, "saved_key")};
    return OK;
}

Status backup_record_save(Tx *tx, const BackupRecord *record)
{
    return tx_put(tx, &META_TABLE, META_RECORD,
                  V_MAP({"history", v_text(record->history)}, {"proven_ms", v_int(record->proven_ms)},
                        {"bucket_proven_ms", v_int(record->bucket_proven_ms)},
                        {"saved_key", v_text(record->saved_key)}));
}

int64_t register_now_ms(const Clock *clock)
{
    return clock->now_ms - clock->offset_ms;
}

static const char *name_in(const char *key)
{
    return strchr(key, '/') + 1;
}

Status register_read(Tx *tx, Value *made)
{
    Scan scan = {&BACKUP_REGISTER, .reverse = true};
    for (*made = V_EMPTY_LIST; scan_next(tx, &scan);)
        value_push(tx->arena, made,
                   value_copy(tx->arena, V_MAP({"name", v_text(name_in(scan.key))},
                                               {"at_ms", v_int(strtoll(scan.key, NULL, 10))})));
    return scan.status;
}

static Status register_add(Tx *tx, const char *name, int64_t at_ms)
{
    return tx_put(tx, &BACKUP_REGISTER, KEY(tx, "%s/%s", key_number(tx->arena, at_ms), name), v_bool(true));
}

Status register_drop_missing(Tx *tx, Value files)
{
    Scan scan = {&BACKUP_REGISTER};
    while (scan_next(tx, &scan)) {
        bool is_there = false;
        EACH_ITEM (file, files)
            is_there |= text_equal(value_text(*file, "name"), name_in(scan.key));
        if (!is_there)
            TRY(tx_delete(tx, &BACKUP_REGISTER, scan.key));
    }
    return scan.status;
}

Status register_begin(Call *call, Value files)
{
    Value begun;
    TRY(tx_get(call->tx, &META_TABLE, META_BEGUN, &begun));
    if (begun.type != VALUE_NULL)
        return OK;
    int64_t last_ran_ms = time_last_served_ms(call) - call->host->clock.offset_ms;
    EACH_ITEM (file, files) {
        int64_t made_ms = value_int(*file, "made_ms");
        if (!time_is_first_run(call->host) && made_ms >= 0 && made_ms <= last_ran_ms)
            TRY(register_add(call->tx, value_text(*file, "name"), made_ms));
    }
    return tx_put(call->tx, &META_TABLE, META_BEGUN, v_bool(true));
}
