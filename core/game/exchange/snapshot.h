/* Reads the exchange without a server, for an audit. This waits for the network. */
#pragma once

#include "game/exchange/database.h"

/* "" → the last URL that the server was started with, so that an audit needs nothing but the store. */
extern const Table SNAPSHOT_URLS;

typedef struct Snapshot {
    Tx *tx;
    Database *database; /* NULL when it is embedded. It is in the transaction's arena */
} Snapshot;

/* An empty `url` is not remembered. */
Status snapshot_remember(Tx *tx, const char *url);

/* A shared exchange is seen at one moment, which is later than that of `tx`. Close it whatever comes of this. */
Status snapshot_open(Tx *tx, bool shared, Snapshot *snapshot);
/* The result is in the transaction's arena. */
Status snapshot_read(const Snapshot *snapshot, Procedure procedure, Value args, Value *result);
void snapshot_close(Snapshot *snapshot);
