#include "game/exchange/snapshot.h"

const Table SNAPSHOT_URLS = {"exchange_url", 1};

Status snapshot_remember(Tx *tx, const char *url)
{
    return *url ? tx_put(tx, &SNAPSHOT_URLS, "", v_text(url)) : OK;
}

Status snapshot_open(Tx *tx, bool shared, Snapshot *snapshot)
{
    Value url;
    *snapshot = (Snapshot){tx};
    TRY(tx_get(tx, &SNAPSHOT_URLS, "", &url));
    return shared && url.type == VALUE_TEXT ? database_snapshot(tx->arena, url.text, &snapshot->database) : OK;
}

Status snapshot_read(const Snapshot *snapshot, Procedure procedure, Value args, Value *result)
{
    if (snapshot->database)
        return database_run(snapshot->tx->arena, snapshot->database, procedure, args, result);
    Shared shared = shared_in_store(snapshot->tx);
    return procedure(&shared, args, result);
}

void snapshot_close(Snapshot *snapshot)
{
    database_close(snapshot->database);
}
