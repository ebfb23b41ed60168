/* fill-market COUNT [DATA]: that many listings of a server that is elsewhere, recorded by the exchange's own code. They
 * go into the store in DATA, or else to the standard output, as rows for PostgreSQL's COPY. */
#include "base/clock.h"
#include "base/json.h"
#include "base/rng.h"
#include "game/golem/record.h"
#include "game/market/protocol/books.h"

#include <sodium.h>
#include <stdio.h>
#include <time.h>

enum { LISTINGS_PER_COMMIT = 20000 };

static Status get_nothing(Shared *shared, const Table *table, const char *key, Value *value)
{
    return OK;
}

static Status put_row(Shared *shared, const Table *table, const char *key, Value value)
{
    if (table == &BOOKS_HEADS || table == &BOOKS_LOGS)
        return OK;
    if (shared->data)
        return tx_put(shared->data, table, key, value);
    printf("%s/%s\t%d\t%s\n", table->name, key, table->version, json_encode(shared->arena, value).text);
    return OK;
}

static Outcome make_up(Arena *arena, Rng *rng)
{
    static const char *const SPECIES[] = {"stone", "sand", "magma", "tide", "verdant"};
    int64_t now_ms = time(NULL) * SECOND_MS;
    Golem golem = {id_new(arena), {.species = SPECIES[rng_below(rng, COUNT_OF(SPECIES))]}, "grant"};
    golem.genes.rarity = 1 + (int64_t)rng_below(rng, RARITIES);
    golem.parents = V_EMPTY_LIST;
    Listing listing = {id_new(arena), golem.uid, golem.genes.species, FINISH_IDS[rng_below(rng, FINISHES)]};
    listing.rarity = golem.genes.rarity;
    listing.price = 1 + (int64_t)rng_below(rng, 1000000000);
    listing.golem = record_pack(arena, &golem);
    listing.seller = (Party){"elsewhere", "elsewhere", id_new(arena), "Ada"};
    listing.listed_ms = now_ms;
    listing.expires_ms = now_ms + 7 * DAY_MS;
    listing.hop = 1;
    return outcome_of_listing(&listing);
}

static void record_one(Store *store, Rng *rng)
{
    static const SharedKind WRITE_ONLY = {get_nothing, NULL, put_row};
    SCRATCH(arena);
    Tx tx = store ? tx_begin(store, &arena) : (Tx){NULL};
    Outcome outcome = make_up(&arena, rng);
    MUST(books_record(&(Shared){&WRITE_ONLY, &arena, store ? &tx : NULL}, &outcome, &(Recorded){0}));
    if (store)
        tx_commit(&tx);
}

int main(int count, char **arguments)
{
    SCRATCH(arena);
    Store *store = NULL;
    Rng rng = {1};
    ASSERT(count > 1 && sodium_init() >= 0);
    if (count > 2)
        MUST(store_open(&arena, arguments[2], STORE_WRITE, &store));
    for (long left = strtol(arguments[1], NULL, 10); left--;) {
        record_one(store, &rng);
        if (store && left % LISTINGS_PER_COMMIT == 0) {
            store_submit(store);
            MUST(store_wait(store));
        }
    }
    store_close(store);
    return 0;
}
