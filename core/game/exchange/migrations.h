/* The exchange's schema in PostgreSQL. Both functions wait for the network. */
#pragma once

#include "game/exchange/database.h"

/* How many migrations it has had. Fails with `exchange_down` if that is more than this release knows. */
Status migrations_count(Arena *arena, Database *database, size_t *version);
/* Creates it, or brings it up to date. */
Status migrations_run(Arena *arena, Database *database);
