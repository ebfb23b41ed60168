#include "game/exchange/snapshot.h"

#include "game/exchange/migrations.h"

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
    if (!shared || url.type != VALUE_TEXT)
        return OK;
    Database *database = snapshot->database = ARENA_NEW(tx->arena, Database);
    *database = (Database){.url = url.text, .timeout_ms = DATABASE_TIMEOUT_MS};
    TRY(database_connect(tx->arena, database));
    TRY(database_do(tx->arena, database, "begin isolation level repeatable read read only"));
    return migrations_count(tx->arena, database, &(size_t){0});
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
    if (snapshot->database)
        database_close(snapshot->database);
}
