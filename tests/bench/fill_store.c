/* fill-store GB FOLDER: grows a store to that size, with rows that have the mix of names, ids and numbers of a trade.
 */
#include "base/rng.h"
#include "store/tx.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

enum { ROWS_PER_BATCH = 20000, PARTS_PER_ROW = 6 };

static const Table FILLING = {"filling", 1};

static Value random_row(Arena *arena, Rng *rng)
{
    Value parts = V_EMPTY_LIST;
    for (int i = 0; i < PARTS_PER_ROW; i++) {
        const char *id = arena_format(arena, "%016" PRIx64 "%016" PRIx64, rng_next(rng), rng_next(rng));
        value_push(
            arena, &parts,
            value_copy(arena, V_MAP({"player", v_text(id)}, {"server", v_text("main")}, {"species", v_text("stone")},
                                    {"price", v_int((int64_t)rng_below(rng, 100000))},
                                    {"listed_ms", v_int((int64_t)rng_below(rng, VALUE_INT_MAX >> 12))})));
    }
    return parts;
}

int main(int count, char **arguments)
{
    if (count != 3 || sodium_init() < 0) {
        fputs("usage: fill-store GB FOLDER\n", stderr);
        return 2;
    }
    SCRATCH(arena);
    Store *store;
    Rng rng = {1};
    MUST(store_open(&arena, arguments[2], STORE_WRITE, &store));
    for (int64_t number = 0; (double)store_file_bytes(store) < strtod(arguments[1], NULL) * 1e9;) {
        for (int i = 0; i < ROWS_PER_BATCH; i++) {
            SCRATCH(scratch);
            Tx tx = tx_begin(store, &scratch);
            MUST(tx_put(&tx, &FILLING, key_number(&scratch, number++), random_row(&scratch, &rng)));
            tx_commit(&tx);
        }
        MUST(store_wait(store));
        store_submit(store);
    }
    MUST(store_wait(store));
    store_close(store);
    return 0;
}
